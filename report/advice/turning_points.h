// The values of a variable around which a test's result can change.
#pragma once

#include <cstdint>
#include <vector>

#include "advice/circuit.h"

namespace mcdc::advice {

// Adds them to `points`, given that the other variables keep their `values`. True if none is
// missing: the result is then the same throughout each gap between the points and their neighbours.
bool add_turning_points(const Circuit& circuit, std::uint32_t condition, std::uint32_t variable,
                        Assignment& values, std::vector<Bits>& points);

// Adds the values of `type` up to `reach` steps from each point, and the ends of the type.
void add_neighbours(const ValueType& type, unsigned reach, std::vector<Bits>& points);

// Puts first what reads best as an example, and drops repeats.
void sort_by_simplicity(const ValueType& type, std::vector<Bits>& points);

}  // namespace mcdc::advice
