#include "tree/comparison.h"

#include "tree/equivalence.h"

namespace mcdc {
namespace {

// Those in a subscript or a call's arguments make no part of the value that is compared.
void add_operators(const source::Syntax& syntax, const Scope& scope, source::Span span,
                   std::vector<std::string>& found) {
  span = syntax.without_parentheses(span);
  if (span.empty() || !scope.may_vary(span)) return;
  const std::vector<std::uint32_t> operators = syntax.loosest_operators(span);
  if (!operators.empty()) {
    const std::uint32_t last = operators.back();
    found.emplace_back(syntax.text(last));
    add_operators(syntax, scope, {span.begin, last}, found);
    return add_operators(syntax, scope, {last + 1, span.end}, found);
  }
  for (std::uint32_t at = span.begin; at < span.end; at = syntax.next(at)) {
    if (syntax.symbol(at) == source::Symbol::tilde) found.emplace_back("~");
    if (syntax.symbol(at) != source::Symbol::open_paren) continue;
    const bool is_call = at > span.begin && syntax.symbol(at - 1) == source::Symbol::identifier &&
                         scope.may_vary({at - 1, at});
    if (!is_call && syntax.ends_operand(syntax.partner(at))) {
      add_operators(syntax, scope, syntax.inside(at), found);
    }
  }
}

// C++ and D have words for some.
std::string_view spelling_of(source::Symbol relation, std::string_view text) {
  if (!is_equality(relation)) return text;
  return relation == source::Symbol::equal ? "==" : "!=";
}

}  // namespace

std::optional<ir::Comparison> written_comparison(const source::Syntax& syntax, const Scope& scope,
                                                 const source::FormulaNode& operand) {
  if (!operand.operator_token || syntax[*operand.operator_token].system) return {};
  const std::uint32_t at = *operand.operator_token;
  ir::Comparison comparison;
  comparison.relation = spelling_of(syntax.symbol(at), syntax.text(at));
  for (const source::Span side :
       {source::Span{operand.span.begin, at}, {at + 1, operand.span.end}}) {
    add_operators(syntax, scope, side, comparison.operators);
    const std::optional<source::Number> constant = written_constant(syntax, scope, side);
    if (!constant || constant->is_real()) continue;
    comparison.has_constant = true;
    comparison.constant = constant->bits;
  }
  return comparison;
}

}  // namespace mcdc
