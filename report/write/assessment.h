// The figures and the statements that all formats share, so that they cannot differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "criteria/criteria.h"
#include "model/model.h"
#include "review/baseline.h"
#include "review/justified.h"
#include "support/words.h"

namespace mcdc::write {

using review::Tally;

struct Counts {
  Coverage lines;
  Coverage branches;
  Coverage functions;

  Counts& operator+=(const Counts& other);
};

struct FileAssessment {
  const SourceFile* source = nullptr;
  std::vector<std::size_t> decisions;  // indices into the report's lists
  std::vector<std::size_t> unmeasured;
  Tally tally;
  std::optional<Counts> counts;  // none: absent, which is not zero
  bool as_optimised = false;
};

struct Assessment {
  const Report* report = nullptr;
  Criterion criterion = Criterion::masking;
  ReportVerdict verdict;
  std::vector<Tally> decisions;  // one for each of the report's
  std::vector<Tally> unmeasured;
  std::vector<FileAssessment> files;
  Tally total;
  std::optional<Counts> counts;      // of the files that have them
  std::vector<std::string> notices;  // what a reader must know before trusting the figures

  std::optional<review::Comparison> comparison;  // with --baseline
  std::optional<std::int64_t> time;              // $SOURCE_DATE_EPOCH

  Tally total_under(Criterion other) const { return review::tally(*report, verdict, other); }
};

Assessment assess(const Report& report, Criterion criterion);

// One line, branch or function, covered if it ran.
inline Coverage unit_run(std::uint64_t times) { return {times != 0 ? 1U : 0U, 1}; }

// As the tables show it.
std::string percent_of_lines(const std::optional<Counts>& counts);

// "99.9%": rounded down, so that only all is 100%. "-" for a total of 0.
std::string percent(std::uint64_t part, std::uint64_t total);
inline std::string percent(const Tally& tally) { return percent(tally.reached(), tally.total()); }

// "masking MC/DC: 5 of 8 outcomes covered (62.5%), 1 justified, 2 open; 75.0% reached"
std::string summary(const Tally& tally, Criterion criterion);

// "since the baseline, in outcomes: 1 lost, 0 new, ..."
std::string summary(const review::Comparison& comparison, Criterion criterion);

}  // namespace mcdc::write
