#include "tree/polarity.h"

#include "tree/scope.h"
#include "tree/truth.h"

namespace mcdc {
namespace {

using source::Span;
using source::Symbol;
using source::Syntax;

std::array<Span, 2> sides_of(const source::FormulaNode& operand) {
  const std::uint32_t at = *operand.operator_token;
  return {Span{operand.span.begin, at}, Span{at + 1, operand.span.end}};
}

// The first token for which `holds`, outside subscripts and the arguments of calls; else the end.
std::uint32_t find_at_surface(const Syntax& syntax, Span span, const auto& holds) {
  for (std::uint32_t at = span.begin; at < span.end;) {
    if (holds(at)) return at;
    // A built-in function, or a C++ cast that looks like a call, may be folded away.
    const bool groups =
        syntax.symbol(at) == Symbol::open_paren && (syntax.symbol(at - 1) != Symbol::identifier ||
                                                    syntax.text(at - 1).starts_with("__builtin"));
    at = groups ? at + 1 : syntax.next(at);
  }
  return span.end;
}

// Whether folding could move a negation between this and the comparison around it.
bool may_hide_negation(const Syntax& syntax, Span span) {
  return find_at_surface(syntax, span, [&](std::uint32_t at) {
           const Symbol symbol = syntax.symbol(at);
           if (symbol == Symbol::less || symbol == Symbol::greater) {
             return syntax.is_binary_operator(at);
           }
           return is_comparison(symbol) || symbol == Symbol::tilde || symbol == Symbol::caret ||
                  symbol == Symbol::bang || symbol == Symbol::question ||
                  symbol == Symbol::and_and || symbol == Symbol::or_or ||
                  syntax.text(at).starts_with("__builtin_is");
         }) < span.end;
}

// The part of a side that grows with it: all before its first minus, unless it is scaled.
Span growing_part(const Syntax& syntax, Span side) {
  side = syntax.without_parentheses(side);
  const auto scales = [&](std::uint32_t at) {
    const Symbol symbol = syntax.symbol(at);
    return (symbol == Symbol::star || symbol == Symbol::slash) && syntax.is_binary_operator(at) &&
           syntax.symbol(at + 1) != Symbol::number &&
           !(symbol == Symbol::star && at == side.begin + 1 &&
             syntax.symbol(side.begin) == Symbol::number) &&
           syntax.symbol(at + 1) != Symbol::unevaluated_word;
  };
  if (find_at_surface(syntax, side, scales) < side.end) return {};
  return {side.begin, find_at_surface(syntax, side, [&](std::uint32_t at) {
            return syntax.symbol(at) == Symbol::minus;
          })};
}

// Collects votes, and answers only if they agree.
class Votes {
 public:
  void add(bool vote) { (vote ? yes_ : no_) = true; }
  std::optional<bool> result() const { return yes_ == no_ ? std::nullopt : std::optional(yes_); }

 private:
  bool yes_ = false;
  bool no_ = false;
};

bool is_constant_part(tree node) { return CONSTANT_CLASS_P(without_conversions(node)); }

bool has_two_values(tree node) {
  node = without_conversions(node);
  return is_zero_or_one(node) || TREE_CODE(node) == BIT_AND_EXPR ||
         TREE_CODE(node) == BIT_FIELD_REF || TREE_CODE(node) == RSHIFT_EXPR ||
         (INTEGRAL_TYPE_P(TREE_TYPE(node)) && TYPE_PRECISION(TREE_TYPE(node)) == 1);
}

// Whether a comparison holds when its first operand is the greater; nothing if it is no ordering.
std::optional<bool> holds_when_greater(tree_code code) {
  if (code == GT_EXPR || code == GE_EXPR || code == UNGT_EXPR || code == UNGE_EXPR) return true;
  if (code == LT_EXPR || code == LE_EXPR || code == UNLT_EXPR || code == UNLE_EXPR) return false;
  return {};
}

std::optional<bool> inverted_equality(const Syntax& syntax, const source::FormulaNode& operand,
                                      tree core) {
  const tree_code code = TREE_CODE(core);
  const bool compares = code == EQ_EXPR || code == NE_EXPR;
  // Any other value stands for `value != 0`.
  if (!compares && (truth_value_p(code) || !is_zero_or_one(core))) return {};
  const bool tree_equal = code == EQ_EXPR;
  if (!operand.operator_token) return tree_equal;

  const bool source_equal = syntax.symbol(*operand.operator_token) == Symbol::equal;
  const bool against_zero = !compares || integer_zerop(TREE_OPERAND(core, 1));
  tree left = compares ? TREE_OPERAND(core, 0) : core;
  if (!against_zero || !has_two_values(left)) return source_equal != tree_equal;
  // `(x & 4) == 4` becomes `(x & 4) != 0`, and `flag == 1` becomes `flag`.
  const auto [left_side, right_side] = sides_of(operand);
  auto literal = syntax.literal_value(right_side);
  if (!literal) literal = syntax.literal_value(left_side);
  if (!literal) return {};
  return (source_equal != tree_equal) != (*literal != 0);
}

std::optional<bool> inverted_ordering(const Syntax& syntax, const source::FormulaNode& operand,
                                      tree core) {
  if (!COMPARISON_CLASS_P(core)) return {};
  tree first = TREE_OPERAND(core, 0);
  tree second = TREE_OPERAND(core, 1);
  const std::optional<bool> swapped = sides_are_swapped(syntax, operand, first, second);
  if (!swapped) return {};
  std::optional<bool> tree_greater = holds_when_greater(TREE_CODE(core));
  if (integer_zerop(second)) {
    const auto literal = syntax.literal_value(sides_of(operand)[*swapped ? 0 : 1]);
    const bool near_zero = literal && *literal >= -1 && *literal <= 1;
    // `u > INT_MAX` becomes `(int) u < 0`.
    if ((TREE_CODE(core) == LT_EXPR || TREE_CODE(core) == GE_EXPR) && !near_zero) return {};
    // `u > 0` becomes `u != 0`.
    if (!tree_greater && TYPE_UNSIGNED(TREE_TYPE(first))) tree_greater = TREE_CODE(core) == NE_EXPR;
  }
  if (!tree_greater) return {};
  const Symbol symbol = syntax.symbol(*operand.operator_token);
  const bool source_greater = symbol == Symbol::greater || symbol == Symbol::greater_equal;
  return (*tree_greater != *swapped) != source_greater;
}

// C++20 may call `operator==` for `!=`, and always keeps the other operators as they are written.
std::optional<bool> inverted_call(const Syntax& syntax, const source::FormulaNode& operand,
                                  std::string_view callee) {
  const Symbol called = source::classify(callee.substr(std::string_view("operator").size()),
                                         syntax.language(), Symbol::other);
  const Symbol written = syntax.symbol(*operand.operator_token);
  if (called == written) return false;
  if (called == Symbol::equal && written == Symbol::not_equal) return true;
  return {};
}

std::optional<bool> inverted_core(const Syntax& syntax, const source::FormulaNode& operand,
                                  tree core) {
  if (!operand.operator_token) {
    return may_hide_negation(syntax, operand.span) ? std::nullopt
                                                   : inverted_equality(syntax, operand, core);
  }
  if (std::ranges::any_of(sides_of(operand),
                          [&](Span side) { return may_hide_negation(syntax, side); })) {
    return {};
  }
  if (callee_name(core).starts_with("operator")) {
    return inverted_call(syntax, operand, callee_name(core));
  }
  return is_equality(syntax.symbol(*operand.operator_token))
             ? inverted_equality(syntax, operand, core)
             : inverted_ordering(syntax, operand, core);
}

}  // namespace

std::optional<bool> sides_are_swapped(const Syntax& syntax, const source::FormulaNode& operand,
                                      tree first, tree second) {
  const std::array<Span, 2> sides = sides_of(operand);
  const std::array<Names, 2> in_tree{names_in(first), names_in(second)};
  Votes votes;
  for (const std::size_t side : {0, 1}) {
    const Span growing = growing_part(syntax, sides[side]);
    if (growing.empty()) continue;
    const Names rest = names_in(syntax, {growing.end, sides[side].end});
    const Names other = names_in(syntax, sides[1 - side]);
    for (const std::string_view name : names_in(syntax, growing)) {
      if (has_name(other, name) || has_name(rest, name)) continue;
      const bool in_first = has_name(in_tree[0], name);
      if (in_first != has_name(in_tree[1], name)) votes.add(in_first == (side == 1));
    }
  }
  return votes.result();
}

std::optional<bool> inverted_by_relation(const Syntax& syntax, const source::FormulaNode& operand,
                                         tree test) {
  const Core core = core_of(test);
  const std::optional<bool> inverted = inverted_core(syntax, operand, core.node);
  return inverted ? std::optional(*inverted != core.inverted) : std::nullopt;
}

bool is_other_relation(const Syntax& syntax, const source::FormulaNode& operand, tree test) {
  tree core = core_of(test).node;
  if (!COMPARISON_CLASS_P(core)) return false;
  tree first = without_conversions(TREE_OPERAND(core, 0));
  tree second = without_conversions(TREE_OPERAND(core, 1));
  // Only a plain variable or member is sure to meet the constant that the source has.
  if (!DECL_P(first) && !REFERENCE_CLASS_P(first)) return false;
  const Span side = operand.operator_token ? sides_of(operand)[0] : operand.span;
  if (!syntax.loosest_operators(syntax.without_parentheses(side)).empty() ||
      may_hide_negation(syntax, side) || syntax.symbol(side.begin) != Symbol::identifier) {
    return false;
  }
  const auto literal = operand.operator_token ? syntax.literal_value(sides_of(operand)[1]) : 0;
  if (!literal || !is_constant_part(second) || !tree_fits_shwi_p(second)) return false;
  // A bound moves by one, and one at the sign bit moves to zero.
  const HOST_WIDE_INT value = tree_to_shwi(second);
  return *literal >= 0 && *literal < 127 && (value < *literal - 1 || value > *literal + 1);
}

std::optional<bool> inverted_by_arms(const Syntax& syntax, const source::WrittenDecision& selection,
                                     tree then_arm, tree else_arm, bool values_are_kept) {
  const std::array<Names, 2> in_tree{names_in(then_arm), names_in(else_arm)};
  const std::array<Names, 2> written{names_in(syntax, selection.then_arm()),
                                     names_in(syntax, selection.else_arm())};
  // `a ?: b` repeats its test as the first arm.
  if (selection.then_arm().empty() || then_arm == nullptr || else_arm == nullptr) return {};
  Votes votes;
  then_arm = without_conversions(then_arm);
  else_arm = without_conversions(else_arm);

  if (values_are_kept && tree_fits_shwi_p(then_arm) && tree_fits_shwi_p(else_arm)) {
    const std::array values{tree_to_shwi(then_arm), tree_to_shwi(else_arm)};
    for (const std::size_t arm : {0, 1}) {
      const auto literal =
          syntax.literal_value(arm == 0 ? selection.then_arm() : selection.else_arm());
      if ((literal == values[0]) != (literal == values[1])) votes.add(literal != values[arm]);
    }
  }
  for (const std::size_t arm : {0, 1}) {
    for (const std::string_view name : in_tree[arm]) {
      const bool in_first = has_name(written[0], name);
      if (!has_name(in_tree[1 - arm], name) && in_first != has_name(written[1], name)) {
        votes.add(in_first == (arm == 1));
      }
    }
  }
  return votes.result();
}

}  // namespace mcdc
