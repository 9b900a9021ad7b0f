// What reviewers have said about gaps: justifications and exclusions.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mcdc {

// Of one decision or unmeasured entry.
struct Review {};

// Of a whole report.
struct ProjectReview {};

}  // namespace mcdc
