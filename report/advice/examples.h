// Values of the source's variables that give a vector.
#pragma once

#include <vector>

#include "advice/advice.h"
#include "advice/feasibility.h"

namespace mcdc::advice {

// Conditions on something that has no name, such as a call's result, get no values.
std::vector<ExampleValue> example_for(const LiteralSet& path, Feasibility& feasibility);

}  // namespace mcdc::advice
