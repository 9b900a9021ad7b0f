// How a decision's conditions constrain each other.
#pragma once

#include "advice/advice.h"
#include "advice/feasibility.h"

namespace mcdc::advice {

// Whether a list of all its vectors would be of a sensible size.
bool can_list_paths(const Diagram& diagram);

// Sets `conflicts`, `coupled_with` and the infeasible vectors.
void find_coupling(const Diagram& diagram, Feasibility& feasibility, Advice& advice);

}  // namespace mcdc::advice
