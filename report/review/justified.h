// Which gaps count as justified. A covered unit is covered, whatever is written about it.
#pragma once

#include <cstddef>

#include "model/model.h"

namespace mcdc::review {

// What justifies an outcome that no vector shows unmasked: an entry for it, for its condition or
// for its decision. Null if the outcome is covered or open.
const Justification* justification_of(const Decision& decision, std::size_t condition, bool value);

// What justifies the whole decision, or an unmeasured entry. Null if nothing does.
const Justification* justification_of_whole(const Review& review);

}  // namespace mcdc::review
