// Evidence of whether a compiled test is what the source says or its opposite. GCC turns
// `a > 4 ? 0 : v` into `a <= 4 ? v : 0`, and `x >= 3` into `x > 2`. Each function answers only
// where no folding is known that could mislead it.
#pragma once

#include "gcc.h"
#include "source/inventory.h"

namespace mcdc {

// By the operators: `a > 4` against `a <= 4`.
std::optional<bool> inverted_by_relation(const source::Syntax& syntax,
                                         const source::FormulaNode& operand, tree test);

// Whether a test is plainly another than the operand: `x < 9` against `x > 0`.
bool is_other_relation(const source::Syntax& syntax, const source::FormulaNode& operand, tree test);

// By the arms of a `?:`: whether the source's first is the tree's second. Unless `values_are_kept`,
// an operator around the `?:` may have been applied to its arms.
std::optional<bool> inverted_by_arms(const source::Syntax& syntax,
                                     const source::WrittenDecision& selection, tree then_arm,
                                     tree else_arm, bool values_are_kept);

// Whether `first` is the right side of the operand's comparison, and `second` the left.
std::optional<bool> sides_are_swapped(const source::Syntax& syntax,
                                      const source::FormulaNode& operand, tree first, tree second);

}  // namespace mcdc
