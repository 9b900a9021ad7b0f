#include "write/assessment.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace mcdc::write {
namespace {

Counts counts_of(const SourceFile& source) {
  Counts counts;
  for (const LineCount& line : source.lines) {
    counts.lines += unit_run(line.hits);
    for (const std::uint64_t taken : line.branches) counts.branches += unit_run(taken);
  }
  for (const FunctionCount& function : source.functions)
    counts.functions += unit_run(function.calls);
  return counts;
}

std::string first_names(const std::set<std::string_view>& names) {
  return listed({names.begin(), names.end()});
}

void add_build_notices(Assessment& assessment) {
  std::set<std::string_view> optimised;
  bool lean = false;
  for (const Build& build : assessment.report->builds) {
    if (build.as_optimised) optimised.insert(build.main_files.begin(), build.main_files.end());
    lean = lean || build.lean;
  }
  std::set<std::string_view> uncounted;
  for (FileAssessment& file : assessment.files) {
    file.as_optimised = file.as_optimised || optimised.contains(file.source->path);
    if (!file.counts) uncounted.insert(file.source->path);
  }
  if (!optimised.empty()) {
    assessment.notices.push_back(
        "measured as optimised, so decisions may differ from the source: " +
        first_names(optimised));
  }
  if (!uncounted.empty()) {
    assessment.notices.push_back(
        fmt::format("line, branch and function counts are absent ({}){}",
                    lean ? "lean mode" : "gcov did not supply them",
                    assessment.counts ? ": " + first_names(uncounted) : ""));
  }
}

void add_review_notices(Assessment& assessment) {
  const Report& report = *assessment.report;
  const auto note = [&](std::uint64_t count, std::string_view noun, std::string_view meaning) {
    if (count != 0)
      assessment.notices.push_back(fmt::format("{}{}", counted(count, noun), meaning));
  };
  const auto in_state = [&](Justification::State state) {
    const std::vector<Justification>& entries = report.review.justifications;
    return std::count_if(entries.begin(), entries.end(),
                         [&](const Justification& entry) { return entry.state == state; });
  };
  note(report.unmeasured.size(), "decision",
       " unmeasured in whole or in part, and open unless justified");
  note(report.review.excluded.size(), "decision", " excluded by markers, and not counted");
  note(in_state(Justification::State::stale), "justification", " stale, and not counted");
  note(in_state(Justification::State::covered), "justification", " covered by tests after all");
}

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
  lines += other.lines;
  branches += other.branches;
  functions += other.functions;
  return *this;
}

Assessment assess(const Report& report, Criterion criterion) {
  Assessment assessment;
  assessment.report = &report;
  assessment.criterion = criterion;
  assessment.verdict = judge(report);

  std::map<std::string_view, FileAssessment> files;
  for (const SourceFile& source : report.files) files[source.path].source = &source;
  FileAssessment* current = nullptr;
  for (std::size_t index = 0; index < report.decisions.size(); ++index) {
    const Decision& decision = report.decisions[index];
    if (current == nullptr || current->source->path != decision.file)
      current = &files.at(decision.file);
    FileAssessment& file = *current;
    file.decisions.push_back(index);
    file.tally += assessment.decisions.emplace_back(
        review::tally(decision, assessment.verdict.decisions[index], criterion));
    file.as_optimised = file.as_optimised || decision.as_optimised;
  }
  for (std::size_t index = 0; index < report.unmeasured.size(); ++index) {
    FileAssessment& file = files.at(report.unmeasured[index].file);
    file.unmeasured.push_back(index);
    file.tally +=
        assessment.unmeasured.emplace_back(review::tally(report.unmeasured[index], criterion));
  }

  // Most headers hold nothing to count.
  std::set<std::string_view> with_markers;
  for (const Exclusion& exclusion : report.review.exclusions) with_markers.insert(exclusion.file);
  const bool has_decisions = !report.decisions.empty() || !report.unmeasured.empty();
  for (auto& [path, file] : files) {
    const bool is_empty =
        file.decisions.empty() && file.unmeasured.empty() && file.source->lines.empty();
    if (has_decisions && is_empty && !with_markers.contains(path)) continue;
    assessment.total += file.tally;
    if (file.source->has_counts) {
      file.counts = counts_of(*file.source);
      assessment.counts = assessment.counts.value_or(Counts{}) += *file.counts;
    }
    assessment.files.push_back(std::move(file));
  }
  add_build_notices(assessment);
  add_review_notices(assessment);
  return assessment;
}

std::string percent(std::uint64_t part, std::uint64_t total) {
  if (total == 0) return "-";
  const auto tenths = static_cast<unsigned>(__uint128_t{part} * 1000 / total);
  return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string percent_of_lines(const std::optional<Counts>& counts) {
  return counts ? percent(counts->lines.covered, counts->lines.total) : "absent";
}

std::string summary(const Tally& tally, Criterion criterion) {
  if (tally.total() == 0)
    return fmt::format("{}: no {} to cover", title(criterion), unit(criterion));
  return fmt::format("{}: {} of {} {} covered ({}), {} justified, {} open{}", title(criterion),
                     tally.covered, tally.total(), unit(criterion),
                     percent(tally.covered, tally.total()), tally.justified, tally.open,
                     tally.justified == 0 ? "" : fmt::format("; {} reached", percent(tally)));
}

std::string summary(const review::Comparison& comparison, Criterion criterion) {
  std::vector<std::string> parts;
  parts.reserve(review::Change::kKindNames.size());
  for (const std::string_view kind : review::Change::kKindNames) {
    parts.push_back(fmt::format(
        "{} {}", comparison.units(static_cast<review::Change::Kind>(parts.size())), kind));
  }
  return fmt::format("{} since the baseline: {}", unit(criterion), fmt::join(parts, ", "));
}

}  // namespace mcdc::write
