#include "tree/extremum.h"

#include "tree/polarity.h"
#include "tree/scope.h"

namespace mcdc {
namespace {

std::optional<tree_code> ordering_code(source::Symbol symbol) {
  if (symbol == source::Symbol::less) return LT_EXPR;
  if (symbol == source::Symbol::less_equal) return LE_EXPR;
  if (symbol == source::Symbol::greater) return GT_EXPR;
  if (symbol == source::Symbol::greater_equal) return GE_EXPR;
  return {};
}

bool same_tokens(const source::Syntax& syntax, source::Span first, source::Span second) {
  return std::ranges::equal(syntax.tokens(syntax.without_parentheses(first)),
                            syntax.tokens(syntax.without_parentheses(second)), {},
                            &source::Token::text, &source::Token::text);
}

int count_selections(tree node) {
  const tree_code code = TREE_CODE(node);
  int count = static_cast<int>(code == MIN_EXPR || code == MAX_EXPR || code == ABS_EXPR ||
                               code == ABSU_EXPR || code == COND_EXPR);
  for_each_part(node, [&](tree* part) { count += count_selections(*part); });
  return count;
}

// By how much one side of the comparison exceeds a tree; nothing if that is not shown.
// `x > 5 ? x : 6` is a maximum with 6, and the bounds of nested maxima merge.
std::optional<int> excess_of_side(const source::Syntax& syntax,
                                  const source::WrittenDecision& selection, source::Span side,
                                  tree value) {
  const auto literal = syntax.literal_value(side);
  if (literal && tree_fits_shwi_p(value) && *literal != INT64_MAX && *literal > -INT64_MAX) {
    for (const int excess : {0, -1, 1}) {
      if (*literal - excess == tree_to_shwi(value)) return excess;
    }
    return {};
  }
  const Names written = names_in(syntax, side);
  const Names nearby = names_in(syntax, selection.statement);
  const bool has_foreign_name = std::ranges::any_of(names_in(value), [&](std::string_view name) {
    return has_name(nearby, name) && !has_name(written, name);
  });
  if (has_foreign_name) return {};
  if (!CONSTANT_CLASS_P(value)) {
    const auto questions =
        std::ranges::count(syntax.tokens(side), source::Symbol::question, &source::Token::symbol);
    return questions == count_selections(value) ? std::optional(0) : std::nullopt;
  }
  for (source::Span arm : {selection.then_arm(), selection.else_arm()}) {
    if (same_tokens(syntax, side, arm)) return 0;
    arm = syntax.without_parentheses(arm);  // `n >= SIZE ? SIZE - 1 : n`
    if (TREE_CODE(value) != INTEGER_CST || arm.end < arm.begin + 3 ||
        syntax.text(arm.end - 1) != "1" || !same_tokens(syntax, side, {arm.begin, arm.end - 2})) {
      continue;
    }
    if (syntax.symbol(arm.end - 2) == source::Symbol::minus) return 1;
    if (syntax.symbol(arm.end - 2) == source::Symbol::plus) return -1;
  }
  return {};
}

// `x & 4 ? 16 : 0` is `(x << 2) & 16`, which is not zero just when the first arm is chosen.
std::optional<RestoredTest> restore_from_mask(const source::Syntax& syntax, const Scope& scope,
                                              const source::WrittenDecision& selection,
                                              tree* slot) {
  const bool zero_is_first = syntax.is_zero(selection.then_arm());
  if (zero_is_first == syntax.is_zero(selection.else_arm()) || selection.then_arm().empty() ||
      scope.may_vary({selection.anchor, selection.extent.end})) {
    return {};
  }
  const bool negated = selection.formula.size() % 2 == 0;
  return RestoredTest{slot, zero_is_first != negated ? EQ_EXPR : NE_EXPR, slot, nullptr};
}

}  // namespace

std::optional<RestoredTest> restore_test(const source::Syntax& syntax, const Scope& scope,
                                         const source::WrittenDecision& selection, tree* slot) {
  const source::FormulaNode& operand = selection.formula.front();
  if (std::ranges::any_of(selection.formula, &source::FormulaNode::is_binary)) return {};
  if (TREE_CODE(*slot) == BIT_AND_EXPR) return restore_from_mask(syntax, scope, selection, slot);
  if (!operand.operator_token) return {};
  const std::uint32_t at = *operand.operator_token;
  const std::optional<tree_code> code = ordering_code(syntax.symbol(at));
  if (!code) return {};
  const source::Span left{operand.span.begin, at};
  const source::Span right{at + 1, operand.span.end};

  tree pair = *slot;
  if (TREE_CODE(pair) == ABS_EXPR || TREE_CODE(pair) == ABSU_EXPR) {
    tree* value = &TREE_OPERAND(pair, 0);
    const bool zero_is_left = syntax.is_zero(left);
    if (zero_is_left || syntax.is_zero(right)) {
      // The absolute value of `-x` has lost its sign, which the sides' order then shows.
      const auto swapped = sides_are_swapped(syntax, operand, *value, integer_zero_node);
      if (swapped != zero_is_left ||
          excess_of_side(syntax, selection, zero_is_left ? right : left, *value) != 0) {
        return {};
      }
      return RestoredTest{slot, zero_is_left ? swap_tree_comparison(*code) : *code, value, nullptr};
    }
    pair = *value;  // `a > b ? a - b : b - a`
    if (TREE_CODE(pair) != MINUS_EXPR) return {};
  }
  RestoredTest test{slot, *code, &TREE_OPERAND(pair, 0), &TREE_OPERAND(pair, 1)};
  const auto swapped = sides_are_swapped(syntax, operand, *test.left, *test.right);
  if (!swapped) return {};
  if (*swapped) std::swap(test.left, test.right);
  const std::optional<int> left_excess = excess_of_side(syntax, selection, left, *test.left);
  const std::optional<int> right_excess = excess_of_side(syntax, selection, right, *test.right);
  if (!left_excess || !right_excess) return {};
  // `x >= 6` is `x > 5`, and `x < 6` is `x <= 5`: the bound moves only between these pairs.
  const int excess = *right_excess - *left_excess;
  if (excess == 0) return test;
  if ((excess > 0) != (*code == GE_EXPR || *code == LT_EXPR)) return {};
  test.comparison = *code == GE_EXPR   ? GT_EXPR
                    : *code == GT_EXPR ? GE_EXPR
                    : *code == LT_EXPR ? LE_EXPR
                                       : LT_EXPR;
  return test;
}

tree build_restored_test(const RestoredTest& test) {
  const auto saved = [](tree* value) {
    if (!CONSTANT_CLASS_P(*value)) {
      *value = build1(SAVE_EXPR, TREE_TYPE(*value), *value);
      TREE_SIDE_EFFECTS(*value) = 1;
    }
    return *value;
  };
  const location_t location = EXPR_LOCATION(*test.slot);
  tree left = saved(test.left);
  tree right = test.right != nullptr ? saved(test.right) : build_zero_cst(TREE_TYPE(left));
  return build2_loc(location, test.comparison, boolean_type_node, left, right);
}

}  // namespace mcdc
