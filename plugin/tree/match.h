// Gives each written decision its place in the tree that the front end made of it.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/candidates.h"
#include "tree/fit.h"

namespace mcdc {

// For each decision, its matches: a default argument has one at each call.
std::vector<std::vector<Match>> match_decisions(const source::Syntax& syntax, const Scope& scope,
                                                const Fitter& fitter,
                                                const source::Inventory& inventory,
                                                const Candidates& candidates);

}  // namespace mcdc
