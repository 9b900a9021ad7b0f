// What `gcov --conditions` says of a decision, so that its readers find their way to ours.
#pragma once

#include <string>
#include <vector>

#include "advice/literal.h"
#include "criteria/criteria.h"
#include "explain/names.h"

namespace mcdc::explain {

// Of an outcome that no vector shows unmasked. Empty if gcov does not have the decision.
std::string gcov_on_gap(const Decision& decision, advice::Literal outcome);

// Where gcov misses what a vector shows, or groups the conditions otherwise.
void add_gcov_notes(const Decision& decision, const Verdict& verdict, const Names& names,
                    std::vector<std::string>& notes);

}  // namespace mcdc::explain
