// Gives each written decision its place in the tree that the front end made of it.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/candidates.h"
#include "tree/fit.h"

namespace mcdc {

// A tree without a place of its own is tried for each decision of its line or statement, which
// takes time in the square of their number: seconds for this many.
inline constexpr std::ptrdiff_t kMostRivals = 1000;

struct Matches {
  std::vector<Match> found;  // a default argument has one at each call
  bool too_many_rivals = false;
};

// For each decision.
std::vector<Matches> match_decisions(const source::Syntax& syntax, const Scope& scope,
                                     const Fitter& fitter, const source::Inventory& inventory,
                                     const Candidates& candidates);

}  // namespace mcdc
