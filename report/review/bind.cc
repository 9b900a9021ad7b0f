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

// `targets` are in order of `key_of`. Those whose keys lie from `least` to `most`.
std::span<const Target> between(std::span<const Target> targets, const auto& key_of,
                                const auto& least, const auto& most) {
  const auto first = std::ranges::lower_bound(targets, least, {}, key_of);
  return {first, std::ranges::upper_bound(first, targets.end(), most, {}, key_of)};
}

std::span<const Target> with_key(std::span<const Target> targets, const auto& key_of,
                                 const auto& key) {
  return between(targets, key_of, key, key);
}

// A file can hold thousands of like decisions, each with its justification.
class TargetIndex {
 public:
  explicit TargetIndex(Report& report) : by_function_(targets_by_fingerprint(report)) {
    number_occurrences(by_function_);
  }

  // Those with an entry's file and fingerprint, by function and then by place.
  std::span<const Target> like(const Justification& entry) const {
    return with_fingerprint_of(entry, by_function_);
  }

  // Those of them that may touch a range.
  std::span<const Target> near(const Justification& entry, const Range& range) {
    if (by_place_.empty()) sort_by_place();
    return between(
        with_fingerprint_of(entry, by_place_),
        [](const Target& target) { return target.range.begin.line; },
        range.begin.line - std::min(range.begin.line, most_lines_), range.end.line);
  }

 private:
  static std::span<const Target> with_fingerprint_of(const Justification& entry,
                                                     std::span<const Target> targets) {
    return with_key(
        targets, [](const Target& target) { return std::pair(target.fingerprint, target.file); },
        std::pair(parse_fingerprint(entry.fingerprint).value_or(0), std::string_view(entry.file)));
  }

  void sort_by_place() {
    by_place_ = by_function_;
    std::ranges::stable_sort(by_place_, {}, [](const Target& target) {
      return std::tie(target.fingerprint, target.file, target.range);
    });
    for (const Target& target : by_place_) {
      most_lines_ = std::max(most_lines_, target.range.end.line - target.range.begin.line);
    }
  }

  std::vector<Target> by_function_;
  std::vector<Target> by_place_;  // only comments need it
  std::uint32_t most_lines_ = 0;  // that a target has after its first
};

// Each of these leaves in `found` what an entry may be about, and says why if that is nothing.

std::string find_nearest(std::vector<Target>& found, TargetIndex& index, const Range& beside,
                         const Justification& entry) {
  std::ranges::copy_if(
      index.near(entry, beside), std::back_inserter(found), [&](const Target& target) {
        const std::vector<std::string>& versions = *target.versions;
        const bool same_version = versions.empty() || std::ranges::count(versions, entry.md5) != 0;
        return same_version && beside.begin <= target.range.end && target.range.begin <= beside.end;
      });
  if (found.empty()) return "the decision beside it has changed, or is gone or excluded";
  const auto [first, last] =
      std::minmax_element(found.begin(), found.end(),
                          [](const Target& a, const Target& b) { return a.range < b.range; });
  const Range nearest = (entry.follows ? last : first)->range;
  std::erase_if(found, [&](const Target& target) { return target.range != nearest; });
  return "";
}

std::string find_occurrence(std::vector<Target>& found, const TargetIndex& index,
                            const Justification& entry) {
  std::span<const Target> alike = index.like(entry);
  if (alike.empty()) {
    return fmt::format("its decision in `{}` has changed, or is gone or excluded", entry.file);
  }
  alike = with_key(alike, &Target::function, std::string_view(entry.function));
  if (alike.empty()) return fmt::format("the function `{}` has no such decision", entry.function);
  const std::uint32_t occurrences = alike.front().review->occurrences;
  alike = with_key(
      alike, [](const Target& target) { return target.review->occurrence; }, entry.occurrence);
  if (occurrences == entry.occurrences) found.assign(alike.begin(), alike.end());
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

void bind_one(Justification& entry, TargetIndex& index, Criterion criterion) {
  std::vector<Target> found;
  entry.remark = entry.beside ? find_nearest(found, index, *entry.beside, entry)
                              : find_occurrence(found, index, entry);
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
  TargetIndex index(report);
  std::set<std::string_view> files;
  for (const SourceFile& file : report.files) files.insert(file.path);
  for (Justification& entry : report.review.justifications) {
    if (files.contains(entry.file)) {
      bind_one(entry, index, criterion);
    } else {
      entry.state = Justification::State::stale;
      entry.remark =
          fmt::format("the report has no file `{}`; paths start at the root", entry.file);
    }
  }
}

}  // namespace mcdc::review
