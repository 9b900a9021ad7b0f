// The data that the scripts in page/ show. It is no stored format: the two change together.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "explain/explanation.h"
#include "support/json_writer.h"
#include "support/source_text.h"
#include "write/advised_formats.h"

namespace mcdc::write {

inline constexpr std::string_view kHtmlFilesFolder = "mcdc-files";

// What the index needs of the work done for each file's own data.
struct HtmlDigest {
  std::vector<std::string> headlines;      // one for each decision
  std::vector<SourceText::State> sources;  // one for each file
};

std::string html_index_data(const Advised& advised, const HtmlDigest& digest);

void write_html_decision(JsonWriter& json, const Advised& advised, std::size_t index,
                         const explain::Explanation& explanation);

// The criterion that marks in the source follow: one that speaks of single conditions.
inline Criterion marked_criterion(Criterion chosen) {
  return chosen == Criterion::decision || chosen == Criterion::mcc ? Criterion::masking : chosen;
}

inline std::array<std::uint32_t, 4> as_list(const Range& range) {
  return {range.begin.line, range.begin.column, range.end.line, range.end.column};
}
inline std::array<std::uint64_t, 3> as_list(const Tally& tally) {
  return {tally.covered, tally.justified, tally.open};
}

// As places in the report's list.
void write_html_justifications(JsonWriter& json, const Report& report, const Review& review);

// The lines from `first` to `last` that were kept from compile time, by number.
void write_html_excerpt(JsonWriter& json, const SourceFile& source, std::uint32_t first,
                        std::uint32_t last);

// Whether an entry's ranges fit the version of its file that the page shows.
bool fits_shown_version(const Report& report, const auto& entry) {
  return entry.versions.empty() || &source_of(report, entry) == &source_of(report, entry.file, {});
}

}  // namespace mcdc::write
