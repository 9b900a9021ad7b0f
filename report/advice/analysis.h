// The advice for one decision, worked out afresh.
#pragma once

#include "advice/advice.h"
#include "advice/solver.h"

namespace mcdc::advice {

Advice analyse(const Decision& decision, const Options& options, Solver& solver);

}  // namespace mcdc::advice
