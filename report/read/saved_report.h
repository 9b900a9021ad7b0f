// Reading back what write/json.cc wrote. Verdicts and advice are passed over.
#pragma once

#include "read/merger.h"
#include "support/json_reader.h"

namespace mcdc {

// Throws Error(bad_input) unless it is a whole and consistent report of a known version.
Contribution read_saved_report(const JsonDocument& document);

}  // namespace mcdc
