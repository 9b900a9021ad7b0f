#include "tree/extremum.h"

#include "tree/equivalence.h"

namespace mcdc {
namespace {

tree comparison_of(const RestoredTest& test) {
  tree right = test.right != nullptr ? *test.right : build_zero_cst(TREE_TYPE(*test.left));
  return build2(test.comparison, boolean_type_node, *test.left, right);
}

std::vector<RestoredTest> possible_tests(tree* slot) {
  tree node = *slot;
  if (TREE_CODE(node) == BIT_AND_EXPR) return {{slot, NE_EXPR, slot}, {slot, EQ_EXPR, slot}};
  std::vector<RestoredTest> tests;
  const auto add_orderings = [&](tree* left, tree* right) {
    for (const tree_code code : {LT_EXPR, LE_EXPR, GT_EXPR, GE_EXPR})
      tests.push_back({slot, code, left, right});
  };
  if (TREE_CODE(node) == ABS_EXPR || TREE_CODE(node) == ABSU_EXPR) {
    add_orderings(&TREE_OPERAND(node, 0), nullptr);
  } else {
    add_orderings(&TREE_OPERAND(node, 0), &TREE_OPERAND(node, 1));
  }
  return tests;
}

}  // namespace

std::optional<RestoredTest> restore_test(const Region& region, const Scope& scope,
                                         const source::WrittenDecision& selection, tree* slot) {
  if (!has_one_operand(selection.formula)) return {};
  for (const RestoredTest& test : possible_tests(slot)) {
    if (compare_tests(region, scope, selection.formula.front().span, comparison_of(test),
                      {selection.extent, *slot}) == Likeness::same) {
      return test;
    }
  }
  return {};
}

tree build_restored_test(const RestoredTest& test) {
  const location_t location = EXPR_LOCATION(*test.slot);
  for (tree* value : {test.left, test.right}) {
    if (value == nullptr || CONSTANT_CLASS_P(*value)) continue;
    *value = build1(SAVE_EXPR, TREE_TYPE(*value), *value);
    TREE_SIDE_EFFECTS(*value) = 1;
  }
  tree comparison = comparison_of(test);
  SET_EXPR_LOCATION(comparison, location);
  return comparison;
}

}  // namespace mcdc
