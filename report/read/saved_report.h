// Reading back what write/json.cc wrote. Verdicts and advice are passed over.
#pragma once

#include <string>

#include "read/merger.h"

namespace mcdc {

// Throws Error(bad_input) unless it is a whole and consistent report of a known version.
// Its justifications and exclusions are added to `review`.
Contribution read_saved_report(std::string text, const std::string& name, ProjectReview& review);

}  // namespace mcdc
