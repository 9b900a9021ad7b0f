#include "source/inventory.h"

#include <algorithm>
#include <utility>

#include "source/declarations.h"
#include "source/spelling.h"

namespace mcdc::source {
namespace {

class Scanner {
  using Use = WrittenDecision::Use;
  using Kind = FormulaNode::Kind;

 public:
  Scanner(const Syntax& syntax, FunctionBodies bodies, Inventory& inventory)
      : syntax_(syntax), bodies_(bodies), inventory_(inventory) {}

  void block(Span span) {
    const Span outer = statement_;
    for (std::uint32_t at = span.begin; at < span.end; at = statement_.end) {
      statement_ = {at, std::clamp(syntax_.statement_around(at).end, at + 1, span.end)};
      sequence(statement_, true);
    }
    statement_ = outer;
  }

 private:
  Symbol symbol(std::uint32_t at) const { return syntax_.symbol(at); }
  bool is_rust() const { return syntax_.language() == Language::rust; }

  static bool separates(Symbol symbol) {
    return symbol == Symbol::semicolon || symbol == Symbol::comma || symbol == Symbol::assign ||
           symbol == Symbol::colon || symbol == Symbol::fat_arrow || symbol == Symbol::do_word ||
           symbol == Symbol::separator_word;
  }

  // Expressions between commas, assignments and the words of statements.
  void sequence(Span span, bool as_is) {
    if (depth_ == kDeepestNesting) {
      if (!span.empty()) inventory_.too_deep.push_back(span);
      return;
    }
    ++depth_;
    std::uint32_t start = span.begin;
    for (std::uint32_t at = start; at < span.end;) {
      std::uint32_t resume = at;
      if (symbol(at) == Symbol::question) {
        resume = selection({start, at}, span.end);
        start = at;
        as_is = false;
      } else if (separates(symbol(at))) {
        resume = at + 1;
      } else if (symbol(at) == Symbol::open_brace && (at == start || is_rust())) {
        expression({start, at}, as_is);
        group(start = at, true);
        resume = syntax_.next(at);
      } else if (symbol(at) >= Symbol::if_word || symbol(at) == Symbol::open_bracket) {
        resume = construct(at, span.end);
      }
      if (resume == at) {
        at = syntax_.next(at);
        continue;
      }
      expression({start, at}, as_is);
      as_is = as_is || symbol(at) == Symbol::assign;
      start = at = resume;
    }
    expression({start, span.end}, as_is);
    --depth_;
  }

  // Handles what a keyword starts and returns its end; `at` if it is part of an expression.
  std::uint32_t construct(std::uint32_t at, std::uint32_t end) {
    const bool parenthesis = symbol(at + 1) == Symbol::open_paren;
    switch (symbol(at)) {
      case Symbol::if_word:
      case Symbol::while_word:
        if (is_rust()) return rust_test(at, end);
        if (!parenthesis) return compile_time_if(at);
        [[fallthrough]];
      case Symbol::for_word:
      case Symbol::assert_word:
        return parenthesis ? header(at) : at;
      case Symbol::header_word:
        if (!parenthesis) return at;
        sequence(syntax_.inside(at + 1), true);
        return syntax_.next(at + 1);
      case Symbol::case_word:
        return syntax_.matching_colon({at + 1, end}) + 1;
      case Symbol::static_word:
        return syntax_.language() == Language::d && symbol(at + 1) >= Symbol::if_word &&
                       symbol(at + 1) <= Symbol::assert_word
                   ? syntax_.next(at + 2)
                   : at;
      case Symbol::constant_word:
        return compile_time(at, end);
      case Symbol::open_bracket:  // [[assume(a && b)]]
        return symbol(at + 1) == Symbol::open_bracket && syntax_.language() != Language::d &&
                       !is_rust() && syntax_.partner(at + 1) + 1 == syntax_.partner(at)
                   ? syntax_.next(at)
                   : at;
      default:
        return at;
    }
  }

  // Of `if consteval` and `if constexpr (init; test)`, only the `init` runs.
  std::uint32_t compile_time_if(std::uint32_t word) {
    if (symbol(word + 2) == Symbol::open_brace) return syntax_.next(word + 1);
    const Span all = syntax_.inside(word + 2);
    const std::uint32_t init_end = syntax_.find(all, Symbol::semicolon);
    if (init_end < all.end) sequence({all.begin, init_end}, true);
    return syntax_.next(word + 2);
  }

  // Nothing after the word runs, unless it qualifies a function or starts the name of a type.
  std::uint32_t compile_time(std::uint32_t word, std::uint32_t end) {
    const std::string_view text = syntax_.text(word);
    if (text == "enum" && syntax_.language() != Language::d) {
      const std::uint32_t brace = syntax_.find({word, end}, Symbol::open_brace);
      const bool names_variable =  // enum Mode mode{...}
          symbol(brace - 1) == Symbol::identifier && symbol(brace - 2) == Symbol::identifier;
      const bool defines = brace < syntax_.find({word, end}, Symbol::assign) && !names_variable;
      return defines ? syntax_.next(brace) : word;
    }
    if (text == "typedef" || text == "using") add_array_lengths({word, end});
    if (text != "constexpr" && text != "requires") return end;
    for (std::uint32_t at = word; at < end; at = syntax_.next(at)) {
      if (opens_function_body(syntax_, at) || starts_member_initialisers(syntax_, at)) return at;
      if (symbol(at) == Symbol::assign) break;
    }
    return end;
  }

  // `if (init; test)`, `while (test)`, `for (init; test; step)` and D's `assert(test, message)`.
  std::uint32_t header(std::uint32_t word) {
    const Symbol kind = symbol(word);
    const Span all = syntax_.inside(word + 1);
    const std::uint32_t first_end =
        syntax_.find(all, kind == Symbol::assert_word ? Symbol::comma : Symbol::semicolon);
    Span test = {all.begin, first_end};
    if (kind != Symbol::assert_word && first_end < all.end) {
      test = {first_end + 1, syntax_.find({first_end + 1, all.end}, Symbol::semicolon)};
    }
    if (kind == Symbol::for_word && test.end == all.end) test = {all.end, all.end};  // range-for
    sequence({all.begin, test.begin}, true);
    const bool loops = kind == Symbol::while_word || kind == Symbol::for_word;
    add(loops ? Use::loop_test : Use::if_test, test, word, {word, all.end + 1});
    sequence({test.end, all.end}, true);
    return all.end + 1;
  }

  // `if test {`, `while test {` and a match arm's `if test =>`. `if let` is a kind of switch.
  std::uint32_t rust_test(std::uint32_t word, std::uint32_t end) {
    if (syntax_.text(word + 1) == "let") return word + 1;
    std::uint32_t at = word + 1;
    while (at < end && symbol(at) != Symbol::fat_arrow &&
           (symbol(at) != Symbol::open_brace || !syntax_.ends_operand(at - 1))) {
      at = syntax_.next(at);
    }
    at = std::min(at, end);
    const Use use = symbol(word) == Symbol::if_word ? Use::if_test : Use::loop_test;
    add(use, {word + 1, at}, word, {word, at});
    return at;
  }

  // Handles `test ? then :` and returns the start of the other arm.
  std::uint32_t selection(Span test, std::uint32_t end) {
    const std::uint32_t colon = syntax_.matching_colon({test.end + 1, end});
    const std::uint32_t last = end_of_arm({std::min(colon + 1, end), end});
    if (const auto index = add(Use::selection, test, test.end, {test.begin, last})) {
      inventory_.decisions[*index].colon = colon;
    }
    sequence({test.end + 1, colon}, false);
    return colon + 1;
  }

  // Of the last arm of a `?:`, which starts `rest`.
  std::uint32_t end_of_arm(Span rest) const {
    std::uint32_t at = rest.begin;
    while (at < rest.end && symbol(at) != Symbol::comma && symbol(at) != Symbol::semicolon) {
      at = syntax_.next(at);
    }
    return syntax_.matching_colon({rest.begin, std::min(at, rest.end)});
  }

  // No comma, assignment or `?` is at its top.
  void expression(Span span, bool as_is) {
    if (span.end < span.begin + 2) return;
    const std::vector<std::uint32_t> operators = syntax_.loosest_operators(span);
    const std::uint32_t top = operators.empty() ? span.begin : operators.back();
    const bool is_decision =
        operators.empty() ? symbol(top) == Symbol::bang : makes_decision(symbol(top));
    if (!is_decision || !syntax_.is_logical(top) || is_fold_expression(span)) {
      return parts(span, operators, as_is);
    }
    if (const auto index = add(Use::value, span, top, span)) {
      inventory_.decisions[*index].used_as_is = as_is;
    }
  }

  bool is_fold_expression(Span span) const {
    if (syntax_.language() != Language::cxx) return false;
    const std::uint32_t dots = syntax_.find(span, Symbol::ellipsis);
    const Symbol beside = symbol(dots == span.begin ? dots + 1 : dots - 1);
    return dots < span.end && (beside == Symbol::and_and || beside == Symbol::or_or);
  }

  // Searches below the top of an expression.
  void parts(Span span, const std::vector<std::uint32_t>& operators, bool as_is) {
    if (is_fold_expression(span)) return inventory_.fold_expressions.push_back(span);
    if (operators.empty()) return unary(span, as_is);
    std::vector<Span> operands;
    if (is_comparison(symbol(operators.back()))) {
      operands = {{span.begin, operators.back()}};
    } else {
      for (const std::uint32_t at : operators) {
        operands.push_back({operands.empty() ? span.begin : operands.back().end + 1, at});
      }
    }
    operands.push_back({operators.back() + 1, span.end});
    int decisions = 0;
    for (const Span operand : operands) {
      const std::size_t before = inventory_.decisions.size();
      expression(operand, false);
      decisions += static_cast<int>(
          before < inventory_.decisions.size() && inventory_.decisions[before].use == Use::value &&
          inventory_.decisions[before].extent == syntax_.without_parentheses(operand));
    }
    const Symbol joins = symbol(operators.back());
    if (joins >= Symbol::pipe && joins <= Symbol::not_equal) {
      inventory_.junctions.push_back({span, operators, std::move(operands), decisions >= 2});
    }
  }

  void unary(Span span, bool as_is) {
    for (std::uint32_t at = span.begin; at < span.end; at = syntax_.next(at)) {
      const bool is_type_test = syntax_.text(at) == "is" && symbol(at) == Symbol::equal;
      if (symbol(at) == Symbol::unevaluated_word || is_type_test) {
        if (symbol(at + 1) != Symbol::open_paren) continue;
        // A built-in keeps the tree of its argument, which must not gain a side effect.
        const std::string_view word = syntax_.text(at++);
        if (word == "sizeof" || word.find("typeof") != std::string_view::npos)
          add_array_lengths(syntax_.inside(at));
      } else if (symbol(at) == Symbol::bang && at > span.begin) {
        // After a name, `!` gives D's template arguments or calls a Rust macro.
        if (symbol(at - 1) != Symbol::identifier) return expression({at, span.end}, false);
        if (!is_rust()) ++at;
      } else if (is_opening(symbol(at))) {
        const bool is_call = at > span.begin && syntax_.ends_operand(at - 1);
        group(at, is_call || (as_is && syntax_.is_parenthesised(span)));
      }
    }
  }

  void add_array_lengths(Span types) {
    for (std::uint32_t at = types.begin; at < types.end; ++at) {
      if (symbol(at) != Symbol::open_bracket) continue;
      inventory_.array_lengths.push_back(syntax_.inside(at));
      at = syntax_.partner(at);
    }
  }

  void group(std::uint32_t open, bool as_is) {
    if (symbol(open) != Symbol::open_brace) return sequence(syntax_.inside(open), as_is);
    if (opens_requirements(syntax_, open)) return;
    if (bodies_ == FunctionBodies::search || !opens_function_body(syntax_, open)) {
      block(syntax_.inside(open));
    }
  }

  std::optional<std::size_t> add(Use use, Span test, std::uint32_t anchor, Span extent) {
    if (test.empty()) return {};
    Formula formula;
    parse(test, formula);
    if (std::exchange(hit_limit_, false)) {
      inventory_.too_deep.push_back(test);
      return {};
    }
    std::vector<Span> operands;
    for (FormulaNode& node : formula) {
      node.operands_before = static_cast<std::uint32_t>(operands.size());
      if (node.is_operand()) operands.push_back(node.span);
    }
    extent.end = std::min(extent.end, syntax_.size());
    const std::size_t index = inventory_.decisions.size();
    inventory_.decisions.push_back({use, std::move(formula), anchor, 0, extent, statement_, false});
    for (const Span operand : operands) search_operand(operand);
    return index;
  }

  void search_operand(Span span) {
    if (is_sequence(span)) return sequence(span, false);
    const std::vector<std::uint32_t> operators = syntax_.loosest_operators(span);
    parts(span, operators, false);
  }

  bool is_sequence(Span span) const {
    for (std::uint32_t at = span.begin; at < span.end; at = syntax_.next(at)) {
      if (separates(symbol(at)) || symbol(at) == Symbol::question) return true;
      if (is_rust() && symbol(at) == Symbol::if_word) return true;
    }
    return false;
  }

  Span without_hints(Span span) const {
    for (;;) {
      span = syntax_.without_parentheses(span);
      // C++'s `assert` converts what it is given.
      if (syntax_.text(span.begin) == "static_cast" && syntax_[span.begin].system &&
          syntax_.text(span.begin + 2) == "bool" &&
          syntax_.is_parenthesised({span.begin + 4, span.end})) {
        span.begin += 4;
        continue;
      }
      if (symbol(span.begin) != Symbol::transparent_word ||
          !syntax_.is_parenthesised({span.begin + 1, span.end})) {
        return span;
      }
      const Span arguments = syntax_.inside(span.begin + 1);
      const Span first{arguments.begin, syntax_.find(arguments, Symbol::comma)};
      if (first.empty()) return span;
      span = first;
    }
  }

  // The operators that a system macro brings are not the user's: its use is one operand.
  bool is_system_macro(const FormulaNode& node, std::uint32_t operator_token) const {
    if (!syntax_[operator_token].system) return false;
    for (Span span = node.span; node.outer.contains(span); span = {span.begin - 1, span.end + 1}) {
      const Invocation* use = invocation_of(syntax_.tokens(span));
      if (use != nullptr && !use->tokens.front().system) return true;
    }
    return false;
  }

  // Appends the nodes of a span and returns the index of their root.
  std::uint32_t parse(Span outer, Formula& formula) {
    FormulaNode node;
    node.outer = outer;
    node.span = without_hints(outer);
    node.first = static_cast<std::uint32_t>(formula.size());
    const Span span = node.span;
    hit_limit_ |= depth_ == kDeepestNesting;
    const bool opaque = hit_limit_ || is_sequence(span) || is_fold_expression(span);
    const auto operators = opaque ? std::vector<std::uint32_t>{} : syntax_.loosest_operators(span);
    const std::uint32_t top = operators.empty() ? span.begin : operators.back();
    const bool splits = !opaque && span.end > span.begin + 1 && syntax_.is_logical(top) &&
                        !is_system_macro(node, top);
    ++depth_;
    if (splits && operators.empty() && symbol(top) == Symbol::bang) {
      node.kind = Kind::negation;
      node.operator_token = top;
      node.left = parse({top + 1, span.end}, formula);
    } else if (splits && !operators.empty() &&
               (symbol(top) == Symbol::and_and || symbol(top) == Symbol::or_or)) {
      parse_chain(operators, node, formula);
    } else if (!operators.empty() && is_comparison(symbol(top))) {
      node.operator_token = top;
    }
    --depth_;
    formula.push_back(node);
    return static_cast<std::uint32_t>(formula.size()) - 1;
  }

  // `a && b && c` is `(a && b) && c`. The caller appends the last node.
  void parse_chain(const std::vector<std::uint32_t>& operators, FormulaNode& last,
                   Formula& formula) {
    last.kind =
        symbol(operators.front()) == Symbol::and_and ? Kind::conjunction : Kind::disjunction;
    last.left = parse({last.span.begin, operators.front()}, formula);
    for (std::size_t index = 0;; ++index) {
      const bool is_last = index + 1 == operators.size();
      const std::uint32_t end = is_last ? last.span.end : operators[index + 1];
      last.operator_token = operators[index];
      last.right = parse({operators[index] + 1, end}, formula);
      if (is_last) return;
      formula.push_back(last);
      formula.back().outer = formula.back().span = {last.span.begin, end};
      last.left = static_cast<std::uint32_t>(formula.size()) - 1;
    }
  }

  const Syntax& syntax_;
  FunctionBodies bodies_;
  Inventory& inventory_;
  Span statement_;
  int depth_ = 0;
  bool hit_limit_ = false;  // in the formula that is being parsed
};

}  // namespace

void take_inventory(const Syntax& syntax, Span statements, FunctionBodies bodies,
                    Inventory& inventory) {
  Scanner(syntax, bodies, inventory).block(statements);
}

}  // namespace mcdc::source
