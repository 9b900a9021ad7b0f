// Why each uncovered unit of a criterion is uncovered.
#pragma once

#include <string>
#include <vector>

#include "advice/advice.h"
#include "explain/explanation.h"
#include "explain/names.h"

namespace mcdc::explain {

// Sets `gaps` and `remarks`.
void find_gaps(const Decision& decision, const Verdict& verdict, const advice::Advice& advice,
               Criterion criterion, const Names& names, Explanation& explanation);

}  // namespace mcdc::explain
