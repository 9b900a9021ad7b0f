#include "explain/justify.h"

#include <fmt/core.h>

#include "explain/diagnostic.h"
#include "explain/explanation.h"
#include "explain/names.h"
#include "review/entry.h"
#include "review/justified.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

// `about` is what review::toml_entry takes.
std::string entry_with_preface(std::string_view headline, std::string_view reason,
                               const auto& written, const auto&... about) {
  return fmt::format("# {}: {}\n# {}\n# In the source, on the line above: {}\n{}\n",
                     one_line(place_of(written.file, written.range.begin)), headline,
                     one_line(reason), review::comment_entry(written, about...),
                     review::toml_entry(written, about...));
}

std::string entries_for(const Decision& decision, const Explanation& explanation) {
  std::string entries;
  for (const Gap& gap : explanation.gaps) {
    if (gap.justified) continue;
    if (decision.vectors.empty()) {
      return entry_with_preface(explanation.headline, gap.reason, decision, review::Subject{},
                                Justification::Kind::by_analysis);
    }
    const bool proved = !gap.impossible.empty();
    entries += entry_with_preface(
        gap.headline, proved ? gap.impossible : gap.reason, decision,
        review::Subject{gap.condition, gap.condition ? gap.value : std::nullopt},
        proved ? Justification::Kind::impossible : Justification::Kind::by_analysis);
  }
  return entries;
}

}  // namespace

std::string justification_entries(const Report& report, std::span<const advice::Advice> advice,
                                  Criterion criterion) {
  std::string entries;
  for (std::size_t index = 0; index < report.decisions.size(); ++index) {
    const Decision& decision = report.decisions[index];
    entries += entries_for(decision, explain(decision, advice[index], criterion));
  }
  for (const Unmeasured& unmeasured : report.unmeasured) {
    if (review::tally(unmeasured, criterion).open == 0) continue;
    entries += entry_with_preface(quote(unmeasured.text) + " is unmeasured", unmeasured.reason,
                                  unmeasured, Justification::Kind::by_analysis);
  }
  return entries.empty() ? "# There is no open gap to justify.\n" : entries;
}

}  // namespace mcdc::explain
