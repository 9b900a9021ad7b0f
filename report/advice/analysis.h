// The advice for one decision, worked out afresh.
#pragma once

#include <span>

#include "advice/advice.h"
#include "advice/solver.h"

namespace mcdc::advice {

// `forms` are the decision's typed tests, or none if its conditions count as independent.
Advice analyse(const Decision& decision, std::span<const TypedTests* const> forms,
               const Options& options, Solver& solver);

}  // namespace mcdc::advice
