// The formats that need no solver. docs/reports.md describes them.
#pragma once

#include <string>

#include "write/assessment.h"
#include "write/json.h"

namespace mcdc::write {

std::string table(const Assessment& assessment, bool color);

// Adds `justified` and `open` to each total. Both arguments must outlive the result.
JsonHooks tally_hooks(const Report& report, const ReportVerdict& verdict);

// The saved report, with justified and open units and the changes since the baseline.
void assessed_json(const LongText& text, const Assessment& assessment);

// Valid against Cobertura's DTD; `condition-coverage` holds the criterion's units.
std::string cobertura(const Assessment& assessment);

// Cobertura as Jenkins' VECTORCAST parser reads it: branches, and MC/DC as a metric of its own.
std::string jenkins(const Assessment& assessment);

std::string lcov(const Assessment& assessment);

}  // namespace mcdc::write
