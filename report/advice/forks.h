// The fewest vectors for unique-cause pairs, where coupling defeats the bounds of fewest.h.
#pragma once

#include "advice/fewest.h"

namespace mcdc::advice {

// Makes `plan` smaller, and marks it minimal, as far as the budget allows.
void minimise_forks(Plan& plan, const Goals& goals, PathFinder& finder);

}  // namespace mcdc::advice
