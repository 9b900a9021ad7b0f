// The review stage: finds justifications and exclusion markers, and ties them to decisions.
#pragma once

#include <string>
#include <vector>

#include "criteria/criteria.h"
#include "model/model.h"

namespace mcdc::review {

// Read without being asked for, if it is in the root.
inline constexpr const char* kDefaultJustificationFile = "mcdc-justifications.toml";

struct Options {
  std::vector<std::string> justification_files;  // --justifications
  bool no_markers = false;                       // --no-markers
};

// Takes what is excluded out of `report`, and fills every Review. Call it once, on the merged
// report, before narrowing to lines. Sources that are gone or edited keep what `report.review`
// already holds for them. Returns warnings for the user; a malformed entry is an Error.
std::vector<std::string> apply(Report& report, Criterion criterion, const Options& options);

// As `apply`, from what `report.review` holds alone: no file is read.
void apply_saved(Report& report, Criterion criterion);

}  // namespace mcdc::review
