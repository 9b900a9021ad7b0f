// Turns the runs that the search found into few tests with plain values.
#pragma once

#include <vector>

#include "generate/objectives/ledger.h"
#include "generate/search/search.h"
#include "generate/search/workbench.h"

namespace mcdc::generate {

// Together with `known`, the tests meet every objective that `findings` do.
std::vector<RunPtr> choose_tests(Workbench& bench, const Ledger& known, const Findings& findings,
                                 Deadline deadline);

}  // namespace mcdc::generate
