// Among equally few vectors: more unique-cause pairs, then fewer masked conditions.
#pragma once

#include "advice/fewest.h"
#include "advice/goals.h"
#include "advice/path_finder.h"

namespace mcdc::advice {

// With up to 64 feasible vectors it compares whole suites, and with more one vector at a time.
// `showing` holds Shape::showing for each Literal::index.
Suite prefer(Plan plan, const Goals& goals, const std::vector<LiteralSet>& showing,
             PathFinder& finder);

}  // namespace mcdc::advice
