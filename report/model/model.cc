#include "model/model.h"

#include <algorithm>

namespace mcdc {

const SourceFile& source_of(const Report& report, const std::string& file,
                            const std::vector<std::string>& versions) {
  static const SourceFile kUnknown;
  const auto found = std::partition_point(report.files.begin(), report.files.end(),
                                          [&](const SourceFile& each) { return each.path < file; });
  if (found == report.files.end() || found->path != file) return kUnknown;
  const auto holds_entry = [&](const SourceFile& version) {
    return std::find(versions.begin(), versions.end(), version.md5) != versions.end();
  };
  const std::vector<SourceFile>& others = found->other_versions;
  const auto other = std::find_if(others.begin(), others.end(), holds_entry);
  return holds_entry(*found) || other == others.end() ? *found : *other;
}

}  // namespace mcdc
