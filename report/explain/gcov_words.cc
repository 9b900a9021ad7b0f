#include "explain/gcov_words.h"

#include <fmt/core.h>

namespace mcdc::explain {
namespace {

bool credits(const GcovCondition& theirs, bool value) {
  return value ? theirs.covered_true : theirs.covered_false;
}

// The line of gcov's output for a condition that it does not count as covered.
std::string complaint_of(const GcovCondition& theirs) {
  const bool lacks_true = !credits(theirs, !theirs.inverted);
  const bool lacks_false = !credits(theirs, theirs.inverted);
  return fmt::format(
      "gcov says \"condition {} not covered ({})\"{}", theirs.index,
      lacks_true && lacks_false ? "true false" : truth(lacks_true),
      theirs.inverted && lacks_true != lacks_false ? ", as it sees the opposite of this test" : "");
}

}  // namespace

std::string gcov_on_gap(const Decision& decision, advice::Literal outcome) {
  if (decision.gcov.empty()) return {};
  const GcovCondition& theirs = decision.gcov[outcome.condition];
  if (!credits(theirs, outcome.value)) return complaint_of(theirs);
  return fmt::format(
      "gcov counts this outcome as covered (its condition {}, {}); no vector that ran supports "
      "that",
      theirs.index, truth(outcome.value != theirs.inverted));
}

void add_gcov_notes(const Decision& decision, const Verdict& verdict, const Names& names,
                    std::vector<std::string>& notes) {
  if (decision.gcov_regroups) {
    notes.emplace_back("gcov groups these conditions into other decisions, so its totals differ");
  }
  for (std::size_t condition = 0; condition < decision.gcov.size(); ++condition) {
    const GcovCondition& theirs = decision.gcov[condition];
    for (const bool value : {true, false}) {
      const std::optional<std::uint32_t> shown = verdict.conditions[condition].unmasked.on(value);
      if (!shown || credits(theirs, value)) continue;
      notes.push_back(fmt::format("{}; but {} shows that {} matters when {}", complaint_of(theirs),
                                  decision.vectors[*shown].values, names[condition], truth(value)));
    }
  }
}

}  // namespace mcdc::explain
