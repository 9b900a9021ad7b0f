// Reading truth values out of the front ends' trees.
#pragma once

#include "gcc.h"

namespace mcdc {

// Calls `visit` with the address of each part of a tree that runs as part of it.
void for_each_part(tree node, const std::function<void(tree*)>& visit);

// A comparison, a logical operation or a boolean, perhaps converted to another integer type.
bool is_logical(tree node);
// That, or anything else that is plainly 0 or 1.
bool is_zero_or_one(tree node);

// What a test comes to without its conversions, negations and hints.
struct Core {
  tree node = nullptr;
  bool inverted = false;

  bool is_junction() const { return is_conjunction() || is_disjunction(); }
  bool is_conjunction() const {
    return TREE_CODE(node) == TRUTH_ANDIF_EXPR || TREE_CODE(node) == TRUTH_AND_EXPR;
  }
  bool is_disjunction() const {
    return TREE_CODE(node) == TRUTH_ORIF_EXPR || TREE_CODE(node) == TRUTH_OR_EXPR;
  }
  // The value of the whole test, if the front end has folded it.
  std::optional<bool> constant() const {
    if (TREE_CODE(node) != INTEGER_CST) return {};
    return integer_zerop(node) == inverted;
  }
};
Core core_of(tree test);

bool is_conversion(tree node);
// The part whose value a node only passes on; null if it does more.
tree passed_on(tree node);
tree without_conversions(tree node);

using Names = std::vector<std::string_view>;  // sorted, each once
// The variables, members, functions and strings that a tree mentions, each time that it does.
std::vector<std::string_view> mentions_in(tree node);
Names names_in(tree node);
Names sorted_names(std::vector<std::string_view> mentions);

// The name of the function that a tree calls directly; empty if it does not.
std::string_view callee_name(tree node);

}  // namespace mcdc
