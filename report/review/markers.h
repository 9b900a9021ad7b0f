// The exclusion markers of gcovr and lcov.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "review/outline.h"

namespace mcdc::review {

// Every marker holds this, so a file without it needs no closer look.
inline constexpr std::string_view kMarkerInfix = "_EXCL_";

// A marker without its partner excludes nothing, and adds to `warnings`.
std::vector<Exclusion> find_exclusions(const SourceFile& file, const Outline& outline,
                                       std::vector<std::string>& warnings);

// Takes what `report.review.exclusions` cover out of the report, and lists the decisions.
void exclude(Report& report);

}  // namespace mcdc::review
