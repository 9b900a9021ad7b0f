// Turns the runs that the search found into few tests with plain values.
#pragma once

#include <vector>

#include "generate/ledger.h"
#include "generate/search.h"
#include "generate/workbench.h"

namespace mcdc::generate {

// Together with `known`, the tests meet every objective that `findings` do.
std::vector<RunPtr> choose_tests(Workbench& bench, const Ledger& known, const Findings& findings,
                                 Deadline deadline);

}  // namespace mcdc::generate
