// What later stages take for granted, checked once for notes and saved reports alike.
#pragma once

#include <vector>

#include "model/model.h"

namespace mcdc {

bool is_sound(const Range& range);

// The diagram is a formula's, with a condition for each entry.
bool is_sound(const Diagram& diagram, const std::vector<Condition>& conditions);

// Of an unmeasured entry.
bool is_sound(const std::vector<std::uint32_t>& operands, std::uint64_t paths);

}  // namespace mcdc
