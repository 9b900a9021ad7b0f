// The fewest vectors that meet the goals.
#pragma once

#include <vector>

#include "advice/goals.h"
#include "advice/path_finder.h"

namespace mcdc::advice {

struct Plan {
  Suite suite;
  // For each of its paths, the edges within which any other feasible path would do as well.
  std::vector<LiteralSet> leeway;
};

Plan find_fewest(const Goals& goals, PathFinder& finder);

}  // namespace mcdc::advice
