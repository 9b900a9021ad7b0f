// Decisions laid out by line, for the formats that know only lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "write/assessment.h"

namespace mcdc::write {

struct ReportedLine {
  std::uint32_t number = 0;
  // Where gcov has no count for a decision's line: 1 if a vector ran there, else 0.
  std::uint64_t hits = 0;
  std::span<const std::uint64_t> branches;
  std::vector<std::size_t> decisions;  // indices into the report's lists
  std::vector<std::size_t> unmeasured;
};

// Ascending. A decision belongs to the first of its lines that gcov counts, or else to its first.
std::vector<ReportedLine> reported_lines(const Report& report, const FileAssessment& file);

// Both ends are included.
std::span<const ReportedLine> lines_between(std::span<const ReportedLine> lines,
                                            std::uint32_t first, std::uint32_t last);

}  // namespace mcdc::write
