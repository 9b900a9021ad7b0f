// Looks for runs that show the wanted facts: it runs the function, turns one branch of the path
// around, solves for inputs that go there, and runs again.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <vector>

#include "generate/objectives/ledger.h"
#include "generate/search/cuts.h"
#include "generate/search/workbench.h"

namespace mcdc::generate {

struct Findings {
  std::vector<RunPtr> runs;  // each can be a test
  Ledger ledger;
  std::map<std::uint32_t, Cause> causes;  // for each objective that is neither met nor refuted
};

// `known` has what needs no test. The search ends early if it has long found nothing.
Findings search(Workbench& bench, const Ledger& known, std::chrono::milliseconds time);

}  // namespace mcdc::generate
