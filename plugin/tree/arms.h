// What the arms of a compiled `?:` say of it.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/candidates.h"
#include "tree/scope.h"

namespace mcdc {

// Whether the source's first arm is the tree's second. Nothing unless the arms' names and places
// tell, and agree.
std::optional<bool> has_swapped_arms(const source::Syntax& syntax,
                                     const source::WrittenDecision& selection,
                                     const Candidate& compiled);

// The same by the values of two constant arms. An operator around the `?:` would have changed
// those, so this is only for a tree that still has the location of the `?:`.
std::optional<bool> has_swapped_constants(const source::Syntax& syntax, const Scope& scope,
                                          const source::WrittenDecision& selection,
                                          const Candidate& compiled);

// `(s ? a : b) ? 1 : 0` leaves only the inner selection, at the place of the outer one.
bool has_arms_of_inner(const source::Syntax& syntax, const source::WrittenDecision& selection,
                       const Candidate& compiled);

}  // namespace mcdc
