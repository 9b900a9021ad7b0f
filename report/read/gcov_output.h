// gcov's JSON for one object, tied to the plugin's notes.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "read/gcov_files.h"

namespace mcdc {

// What gcov says of one of Unit::decisions.
struct GcovView {
  std::vector<GcovCondition> conditions;  // one for each of ours, or none
  bool regroups = false;
};

struct GcovOutput {
  std::vector<SourceFile> files;  // their counts, under the paths that the .gcno has for them
  std::vector<GcovView> decisions;
};

// So many bytes after the JSON must be there to read.
inline constexpr std::size_t kGcovOutputPadding = 64;

// Reads only the files that are `wanted`. Of the unit, it needs its gcov_functions and the size of
// each diagram.
GcovOutput read_gcov_output(std::string_view json, const Gcno& gcno, const notes::Unit& unit,
                            const std::function<bool(const std::string& path)>& wanted);

}  // namespace mcdc
