// Gives back its test to a `?:` that the front end made a minimum, a maximum, an absolute value or
// a mask: `x & 4 ? 16 : 0` becomes `(x << 2) & 16`.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/region.h"
#include "tree/scope.h"

namespace mcdc {

struct RestoredTest {
  tree* slot = nullptr;  // of what the `?:` became
  tree_code comparison = ERROR_MARK;
  tree* left = nullptr;
  tree* right = nullptr;  // null for zero
};

// The comparison of the node's operands that is shown to be the selection's one condition.
std::optional<RestoredTest> restore_test(const Region& region, const Scope& scope,
                                         const source::WrittenDecision& selection, tree* slot);

// Its operands are saved, so that they are evaluated once for both uses.
tree build_restored_test(const RestoredTest& test);

}  // namespace mcdc
