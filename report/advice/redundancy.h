// Conditions and variables that cannot affect a decision's result. Full coverage can hide them:
// `(a && b) || (!a && b)` reaches every outcome, and is just `b`.
#pragma once

#include "advice/advice.h"
#include "advice/edges.h"
#include "advice/feasibility.h"

namespace mcdc::advice {

// Sets `redundant`, `idle_variables` and `idle_conditions`.
void find_redundancy(const Shape& shape, Feasibility& feasibility, Solver& solver, Advice& advice);

}  // namespace mcdc::advice
