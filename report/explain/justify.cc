#include "explain/justify.h"

#include <fmt/core.h>

#include <atomic>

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

void write_justification_entries(const LongText& text, const Report& report,
                                 std::span<const advice::Advice> advice, Criterion criterion) {
  std::atomic<bool> has_entries = false;
  text.add_items(report.decisions.size(), [&](std::size_t begin, std::size_t end) {
    std::string entries;
    for (std::size_t index = begin; index < end; ++index) {
      const Decision& decision = report.decisions[index];
      entries += entries_for(decision, explain(decision, advice[index], criterion));
    }
    if (!entries.empty()) has_entries = true;
    return entries;
  });
  for (const Unmeasured& unmeasured : report.unmeasured) {
    if (review::tally(unmeasured, criterion).open == 0) continue;
    text.add(entry_with_preface(quote(unmeasured.text) + " is unmeasured", unmeasured.reason,
                                unmeasured, Justification::Kind::by_analysis));
    has_entries = true;
  }
  if (!has_entries) text.add("# There is no open gap to justify.\n");
}

}  // namespace mcdc::explain
