#include "write/lines.h"

#include <algorithm>
#include <map>

namespace mcdc::write {

std::vector<ReportedLine> reported_lines(const Report& report, const FileAssessment& file) {
  std::vector<ReportedLine> lines;
  lines.reserve(file.source->lines.size());
  for (const LineCount& count : file.source->lines) {
    lines.push_back({count.line, count.hits, count.branches, {}, {}});
  }

  std::map<std::uint32_t, ReportedLine> uncounted;
  const auto line_for = [&](const Range& range, bool ran) -> ReportedLine& {
    const auto counted_line = std::partition_point(
        lines.begin(), lines.end(),
        [&](const ReportedLine& line) { return line.number < range.begin.line; });
    if (counted_line != lines.end() && counted_line->number <= range.end.line) return *counted_line;
    ReportedLine& line = uncounted[range.begin.line];
    line.number = range.begin.line;
    if (ran) line.hits = 1;
    return line;
  };
  for (const std::size_t index : file.decisions) {
    const Decision& decision = report.decisions[index];
    line_for(decision.range, !decision.vectors.empty()).decisions.push_back(index);
  }
  for (const std::size_t index : file.unmeasured) {
    line_for(report.unmeasured[index].range, false).unmeasured.push_back(index);
  }

  const auto counted_lines = static_cast<std::ptrdiff_t>(lines.size());
  for (auto& [number, line] : uncounted) lines.push_back(std::move(line));
  std::inplace_merge(
      lines.begin(), lines.begin() + counted_lines, lines.end(),
      [](const ReportedLine& a, const ReportedLine& b) { return a.number < b.number; });
  return lines;
}

std::span<const ReportedLine> lines_between(std::span<const ReportedLine> lines,
                                            std::uint32_t first, std::uint32_t last) {
  const auto begin = std::partition_point(
      lines.begin(), lines.end(), [&](const ReportedLine& line) { return line.number < first; });
  return {begin, std::partition_point(begin, lines.end(), [&](const ReportedLine& line) {
            return line.number <= last;
          })};
}

}  // namespace mcdc::write
