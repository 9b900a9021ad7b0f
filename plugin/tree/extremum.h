// Gives back its test to a `?:` that the front end made a minimum, a maximum, an absolute value or
// a mask.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/scope.h"

namespace mcdc {

struct RestoredTest {
  tree* slot = nullptr;  // of what the `?:` became
  tree_code comparison = ERROR_MARK;
  tree* left = nullptr;
  tree* right = nullptr;  // null for zero
};

// Nothing unless the node's operands are shown to be the sides of the written comparison.
std::optional<RestoredTest> restore_test(const source::Syntax& syntax, const Scope& scope,
                                         const source::WrittenDecision& selection, tree* slot);

// The comparison. Its operands are saved, so that they are evaluated once for both uses.
tree build_restored_test(const RestoredTest& test);

}  // namespace mcdc
