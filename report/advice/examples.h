// Values of the source's variables that give a vector.
#pragma once

#include <vector>

#include "advice/advice.h"
#include "advice/feasibility.h"

namespace mcdc::advice {

// Conditions on something that has no name, such as a call's result, get no values.
std::vector<ExampleValue> example_for(const LiteralSet& path, Feasibility& feasibility);

// Array elements count as unrelated, so an example could ask for
// `i = 0, j = 0, t[i] = 1, t[j] = 2`. This goes by the names, and so must follow any renaming.
void drop_contradictory_examples(Advice& advice);

}  // namespace mcdc::advice
