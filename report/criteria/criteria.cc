#include "criteria/criteria.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "criteria/masking.h"

namespace mcdc {
namespace {

struct Wording {
  std::string_view name;
  std::string_view title;
  std::string_view unit;
};

const Wording& wording(Criterion criterion) {
  static constexpr std::array<Wording, kCriteria.size()> kWordings{{
      {"decision", "decision coverage", "results"},
      {"condition", "condition coverage", "outcomes"},
      {"masking", "masking MC/DC", "outcomes"},
      {"unique-cause", "unique-cause MC/DC", "conditions"},
      {"mcc", "multiple condition coverage", "vectors"},
  }};
  return kWordings.at(static_cast<std::size_t>(criterion));
}

// A few thousand decisions at the cap on paths would wrap a plain sum.
std::uint64_t saturating_add(std::uint64_t left, std::uint64_t right) {
  return left + std::min(right, std::numeric_limits<std::uint64_t>::max() - left);
}

void witness(Witnesses& witnesses, bool value, std::uint32_t vector) {
  if (!witnesses.has(value)) witnesses.on(value) = vector;
}

Coverage count(const Witnesses& witnesses) {
  return {(witnesses.has(false) ? 1U : 0U) + (witnesses.has(true) ? 1U : 0U), 2};
}

// Path order is the order of the letters, since two paths first differ in an F against a T.
std::vector<std::uint32_t> in_path_order(const std::vector<Vector>& vectors) {
  std::vector<std::uint32_t> order(vectors.size());
  std::iota(order.begin(), order.end(), 0);
  const auto before = [&](std::uint32_t left, std::uint32_t right) {
    return vectors[left].values < vectors[right].values;
  };
  if (!std::is_sorted(order.begin(), order.end(), before)) {
    std::sort(order.begin(), order.end(), before);
  }
  return order;
}

}  // namespace

std::string_view name(Criterion criterion) { return wording(criterion).name; }
std::string_view title(Criterion criterion) { return wording(criterion).title; }
std::string_view unit(Criterion criterion) { return wording(criterion).unit; }

std::optional<Criterion> parse_criterion(std::string_view text) {
  for (const Criterion criterion : kCriteria) {
    if (name(criterion) == text) return criterion;
  }
  return {};
}

Coverage& Coverage::operator+=(const Coverage& other) {
  covered += other.covered;
  total = saturating_add(total, other.total);
  return *this;
}

Totals& Totals::operator+=(const Totals& other) {
  for (const Criterion criterion : kCriteria) (*this)[criterion] += other[criterion];
  return *this;
}

std::optional<Pair> ConditionVerdict::pair() const {
  if (unique_cause) return unique_cause;
  if (!unmasked.when_false || !unmasked.when_true) return {};
  return Pair{*unmasked.when_false, *unmasked.when_true};
}

// Two vectors are a unique-cause pair exactly if they are equal up to the condition and have it
// unmasked with opposite values: each later operand is then evaluated by only one of them. In path
// order, vectors that are equal up to a condition stand together, those with it false first.
Verdict judge(const Diagram& diagram, const std::vector<Vector>& vectors) {
  Verdict verdict;
  verdict.conditions.resize(diagram.size());
  std::vector<std::optional<std::uint32_t>> unmasked_false(diagram.size());
  std::string_view previous;
  for (const std::uint32_t index : in_path_order(vectors)) {
    const std::string_view values = vectors[index].values;
    const auto shared = static_cast<std::size_t>(
        std::mismatch(previous.begin(), previous.end(), values.begin()).first - previous.begin());
    previous = values;
    witness(verdict.results, vectors[index].result, index);
    const std::vector<std::int32_t> masked_by = maskers(diagram, values);
    for (std::size_t at = 0; at < diagram.size(); ++at) {
      std::optional<std::uint32_t>& partner = unmasked_false[at];
      if (at > shared) partner.reset();
      if (masked_by[at] == kNotEvaluated) continue;
      ConditionVerdict& condition = verdict.conditions[at];
      const bool value = values[at] == 'T';
      witness(condition.evaluated, value, index);
      if (masked_by[at] != kUnmasked) continue;
      witness(condition.unmasked, value, index);
      if (!value && !partner) partner = index;
      if (value && partner && !condition.unique_cause) condition.unique_cause = {*partner, index};
    }
  }
  verdict.totals[Criterion::decision] = count(verdict.results);
  verdict.totals[Criterion::mcc] = {vectors.size(), PathNumbering(diagram).count()};
  for (const ConditionVerdict& condition : verdict.conditions) {
    verdict.totals[Criterion::condition] += count(condition.evaluated);
    verdict.totals[Criterion::masking] += count(condition.unmasked);
    verdict.totals[Criterion::unique_cause] += {condition.unique_cause ? 1U : 0U, 1};
  }
  return verdict;
}

Totals totals(const Unmeasured& unmeasured) {
  Totals sum;
  sum[Criterion::decision].total = unmeasured.whole ? 2 : 0;
  sum[Criterion::condition].total = 2 * unmeasured.operands.size();
  sum[Criterion::masking].total = 2 * unmeasured.operands.size();
  sum[Criterion::unique_cause].total = unmeasured.operands.size();
  sum[Criterion::mcc].total = unmeasured.paths;
  return sum;
}

ReportVerdict judge(const Report& report) {
  ReportVerdict verdict;
  verdict.decisions.reserve(report.decisions.size());
  auto file = verdict.files.end();
  for (const Decision& decision : report.decisions) {
    file = verdict.files.try_emplace(file, decision.file);
    file->second += verdict.decisions.emplace_back(judge(decision)).totals;
  }
  for (const Unmeasured& entry : report.unmeasured) verdict.files[entry.file] += totals(entry);
  for (const auto& [path, sum] : verdict.files) verdict.totals += sum;
  return verdict;
}

std::string_view name(GcovVerdict verdict) {
  static constexpr std::array<std::string_view, 4> kNames{"agrees", "overcredits", "differs",
                                                          "absent"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

GcovVerdict compare_with_gcov(const Decision& decision, const Verdict& verdict) {
  bool differs = decision.gcov_regroups;
  for (std::size_t at = 0; at < decision.gcov.size(); ++at) {
    for (const bool value : {false, true}) {
      const GcovCondition& theirs = decision.gcov[at];
      const bool credited = value ? theirs.covered_true : theirs.covered_false;
      const bool shown = verdict.conditions[at].unmasked.has(value);
      if (credited && !shown) return GcovVerdict::overcredits;
      differs = differs || credited != shown;
    }
  }
  if (differs) return GcovVerdict::differs;
  return decision.gcov.empty() ? GcovVerdict::absent : GcovVerdict::agrees;
}

}  // namespace mcdc
