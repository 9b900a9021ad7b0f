#include "review/bind.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "review/entry.h"
#include "review/justified.h"

namespace mcdc::review {
namespace {

// A decision or an unmeasured entry. Several share a range when they are parts or template
// instances of what the user wrote once.
struct Target {
  std::string_view file;
  std::uint32_t fingerprint = 0;
  std::string_view function;
  Range range;
  std::string_view text;
  const std::vector<std::string>* versions = nullptr;
  Review* review = nullptr;
  const Decision* decision = nullptr;  // null for an unmeasured entry
};

std::vector<Target> targets_by_fingerprint(Report& report) {
  std::vector<Target> targets;
  targets.reserve(report.decisions.size() + report.unmeasured.size());
  const auto add = [&](auto& written, const Decision* decision) {
    written.review = {};
    targets.push_back({written.file, shortened(written.fingerprint), function_of(written),
                       written.range, written.text, &written.versions, &written.review, decision});
  };
  for (Decision& decision : report.decisions) add(decision, &decision);
  for (Unmeasured& unmeasured : report.unmeasured) add(unmeasured, nullptr);
  std::stable_sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
    return std::tie(a.fingerprint, a.file, a.function, a.range) <
           std::tie(b.fingerprint, b.file, b.function, b.range);
  });
  return targets;
}

void number_occurrences(std::span<const Target> targets) {
  while (!targets.empty()) {
    const Target& first = targets.front();
    const auto end = std::find_if(targets.begin(), targets.end(), [&](const Target& other) {
      return std::tie(other.fingerprint, other.file, other.function) !=
             std::tie(first.fingerprint, first.file, first.function);
    });
    const std::span<const Target> alike(targets.begin(), end);
    std::uint32_t occurrences = 0;
    for (std::size_t index = 0; index < alike.size(); ++index) {
      if (index == 0 || alike[index].range != alike[index - 1].range) ++occurrences;
      alike[index].review->occurrence = occurrences;
    }
    for (const Target& target : alike) target.review->occurrences = occurrences;
    targets = targets.subspan(alike.size());
  }
}

std::vector<Target> with_fingerprint_of(const Justification& entry,
                                        const std::vector<Target>& targets) {
  Target wanted;
  wanted.file = entry.file;
  wanted.fingerprint = parse_fingerprint(entry.fingerprint).value_or(0);
  const auto [first, last] =
      std::equal_range(targets.begin(), targets.end(), wanted, [](const auto& a, const auto& b) {
        return std::tie(a.fingerprint, a.file) < std::tie(b.fingerprint, b.file);
      });
  return {first, last};
}

// Each of these narrows `found`, and says why if nothing is left.

std::string keep_nearest(std::vector<Target>& found, const Range& beside,
                         const Justification& entry) {
  std::erase_if(found, [&](const Target& target) {
    const std::vector<std::string>& versions = *target.versions;
    const bool other_version =
        !versions.empty() && std::count(versions.begin(), versions.end(), entry.md5) == 0;
    return other_version || target.range.end < beside.begin || beside.end < target.range.begin;
  });
  if (found.empty()) return "the decision beside it has changed, or is gone or excluded";
  const auto [first, last] =
      std::minmax_element(found.begin(), found.end(),
                          [](const Target& a, const Target& b) { return a.range < b.range; });
  const Range nearest = (entry.follows ? last : first)->range;
  std::erase_if(found, [&](const Target& target) { return target.range != nearest; });
  return "";
}

std::string keep_occurrence(std::vector<Target>& found, const Justification& entry) {
  if (found.empty()) {
    return fmt::format("its decision in `{}` has changed, or is gone or excluded", entry.file);
  }
  std::erase_if(found, [&](const Target& target) { return target.function != entry.function; });
  if (found.empty()) return fmt::format("the function `{}` has no such decision", entry.function);
  const std::uint32_t occurrences = found.front().review->occurrences;
  std::erase_if(found, [&](const Target& target) {
    return occurrences != entry.occurrences || target.review->occurrence != entry.occurrence;
  });
  if (!found.empty()) return "";
  return fmt::format("the number of such decisions in `{}` is {}, not {}", entry.function,
                     occurrences, entry.occurrences);
}

std::string keep_subject(std::vector<Target>& found, const Justification& entry) {
  std::erase_if(found, [&](const Target& target) {
    if (target.decision == nullptr) return entry.operand.has_value();
    const std::vector<Condition>& conditions = target.decision->conditions;
    return entry.unmeasured_only ||
           (entry.operand &&
            std::none_of(conditions.begin(), conditions.end(),
                         [&](const auto& one) { return one.operand == entry.operand; }));
  });
  if (!found.empty()) return "";
  return fmt::format("its decision has no {}",
                     entry.operand ? "measured " + subject_of(entry) : subject_of(entry));
}

// An entry that the chosen criterion does not need may still serve masking MC/DC, and the reverse.
bool is_needed(const Justification& entry, const Target& target, Criterion criterion) {
  if (target.decision == nullptr) return true;
  Decision alone = *target.decision;
  alone.review.justifications = {entry};
  const Verdict verdict = judge(alone);
  return tally(alone, verdict, criterion).justified != 0 ||
         tally(alone, verdict, Criterion::masking).justified != 0;
}

void bind_one(Justification& entry, const std::vector<Target>& targets, Criterion criterion) {
  std::vector<Target> found = with_fingerprint_of(entry, targets);
  entry.remark =
      entry.beside ? keep_nearest(found, *entry.beside, entry) : keep_occurrence(found, entry);
  if (!found.empty()) entry.remark = keep_subject(found, entry);
  if (found.empty()) {
    entry.state = Justification::State::stale;
    return;
  }
  entry.text = found.front().text;
  entry.decision_line = found.front().range.begin.line;
  entry.state = Justification::State::applied;
  if (std::none_of(found.begin(), found.end(),
                   [&](const Target& target) { return is_needed(entry, target, criterion); })) {
    entry.state = Justification::State::covered;
    entry.remark = "tests cover it after all";
  }
  for (const Target& target : found) target.review->justifications.push_back(entry);
}

}  // namespace

void bind_justifications(Report& report, Criterion criterion) {
  const std::vector<Target> targets = targets_by_fingerprint(report);
  number_occurrences(targets);
  std::set<std::string_view> files;
  for (const SourceFile& file : report.files) files.insert(file.path);
  for (Justification& entry : report.review.justifications) {
    if (files.contains(entry.file)) {
      bind_one(entry, targets, criterion);
    } else {
      entry.state = Justification::State::stale;
      entry.remark =
          fmt::format("the report has no file `{}`; paths start at the root", entry.file);
    }
  }
}

}  // namespace mcdc::review
