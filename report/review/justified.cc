#include "review/justified.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "criteria/masking.h"
#include "model/error.h"

namespace mcdc::review {
namespace {

// Each takes a byte here, and took one in the program under test.
constexpr std::uint64_t kMostVectorsListed = std::uint64_t{1} << 26;

// The entry that names an outcome, or with no value, the whole condition.
const Justification* entry_naming(const Decision& decision, std::size_t condition,
                                  std::optional<bool> value) {
  for (const Justification& entry : decision.review.justifications) {
    if (!entry.operand || (entry.operand == decision.conditions[condition].operand &&
                           (!entry.value || entry.value == value))) {
      return &entry;
    }
  }
  return nullptr;
}

Standing standing_of(bool covered, bool justified) {
  if (covered) return Standing::covered;
  return justified ? Standing::justified : Standing::open;
}

std::vector<Standing> outcome_standings(const Decision& decision, const Verdict& verdict,
                                        Witnesses ConditionVerdict::*shown) {
  std::vector<Standing> outcomes;
  outcomes.reserve(2 * verdict.conditions.size());
  for (std::size_t condition = 0; condition < verdict.conditions.size(); ++condition) {
    for (const bool value : {false, true}) {
      outcomes.push_back(standing_of((verdict.conditions[condition].*shown).has(value),
                                     entry_naming(decision, condition, value) != nullptr));
    }
  }
  return outcomes;
}

// A pair shows both outcomes unmasked, so none can exist without either.
std::vector<Standing> pair_standings(const Decision& decision, const Verdict& verdict) {
  const std::vector<Standing> outcomes = standings(decision, verdict, Criterion::masking);
  std::vector<Standing> pairs;
  for (std::size_t condition = 0; condition < verdict.conditions.size(); ++condition) {
    pairs.push_back(standing_of(verdict.conditions[condition].unique_cause.has_value(),
                                entry_naming(decision, condition, std::nullopt) != nullptr ||
                                    outcomes[2 * condition] == Standing::justified ||
                                    outcomes[2 * condition + 1] == Standing::justified));
  }
  return pairs;
}

bool shows_justified_outcome(const Decision& decision, const std::vector<Standing>& outcomes,
                             std::string_view values) {
  const std::vector<std::int32_t> masked_by = maskers(decision.diagram, values);
  for (std::size_t condition = 0; condition < values.size(); ++condition) {
    const std::size_t outcome = 2 * condition + (values[condition] == 'T' ? 1 : 0);
    if (masked_by[condition] == kUnmasked && outcomes[outcome] == Standing::justified) return true;
  }
  return false;
}

std::vector<Standing> vector_standings(const Decision& decision, const Verdict& verdict) {
  const PathNumbering numbering(decision.diagram);
  if (numbering.count() > kMostVectorsListed) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{}:{}: cannot justify or compare a decision of more than {} vectors",
                            decision.file, decision.range.begin.line, kMostVectorsListed));
  }
  const bool whole = justification_of_whole(decision.review) != nullptr;
  std::vector<Standing> paths(numbering.count(), standing_of(false, whole));
  if (!whole && !decision.review.justifications.empty()) {
    const std::vector<Standing> outcomes = standings(decision, verdict, Criterion::masking);
    for (std::uint64_t path = 0; path < paths.size(); ++path) {
      paths[path] = standing_of(
          false, shows_justified_outcome(decision, outcomes, numbering.path(path).values));
    }
  }
  for (const Vector& vector : decision.vectors) {
    paths[numbering.number_of(vector.values)] = Standing::covered;
  }
  return paths;
}

std::vector<Standing> result_standings(const Decision& decision, const Verdict& verdict) {
  const bool any = !decision.review.justifications.empty();
  std::vector<Standing> results{standing_of(verdict.results.has(false), any),
                                standing_of(verdict.results.has(true), any)};
  if (!any) return results;
  const PathNumbering numbering(decision.diagram);
  const std::vector<Standing> paths = vector_standings(decision, verdict);
  for (std::uint64_t path = 0; path < paths.size(); ++path) {
    Standing& result = results[numbering.path(path).result ? 1 : 0];
    if (result == Standing::justified)
      result = paths[path] == Standing::open ? Standing::open : result;
  }
  return results;
}

}  // namespace

const Justification* justification_of(const Decision& decision, std::size_t condition, bool value) {
  const Justification* entry = entry_naming(decision, condition, value);
  if (entry == nullptr || judge(decision).conditions[condition].unmasked.has(value)) return nullptr;
  return entry;
}

const Justification* justification_of_whole(const Review& review) {
  const auto whole = std::find_if(review.justifications.begin(), review.justifications.end(),
                                  [](const Justification& entry) { return !entry.operand; });
  return whole == review.justifications.end() ? nullptr : &*whole;
}

std::string_view name(Standing standing) {
  static constexpr std::array<std::string_view, 3> kNames = {"covered", "justified", "open"};
  return kNames.at(static_cast<std::size_t>(standing));
}

std::vector<Standing> standings(const Decision& decision, const Verdict& verdict,
                                Criterion criterion) {
  switch (criterion) {
    case Criterion::decision:
      return result_standings(decision, verdict);
    case Criterion::condition:
      return outcome_standings(decision, verdict, &ConditionVerdict::evaluated);
    case Criterion::masking:
      return outcome_standings(decision, verdict, &ConditionVerdict::unmasked);
    case Criterion::unique_cause:
      return pair_standings(decision, verdict);
    case Criterion::mcc:
      break;
  }
  return vector_standings(decision, verdict);
}

Tally& Tally::operator+=(const Tally& other) {
  covered += other.covered;
  justified += other.justified;
  open += other.open;
  return *this;
}

Tally tally(const Decision& decision, const Verdict& verdict, Criterion criterion) {
  const Coverage& coverage = verdict.totals[criterion];
  std::uint64_t justified = 0;
  if (!decision.review.justifications.empty()) {
    const std::vector<Standing> units = standings(decision, verdict, criterion);
    justified = std::count(units.begin(), units.end(), Standing::justified);
  }
  return {coverage.covered, justified, coverage.total - coverage.covered - justified};
}

Tally tally(const Unmeasured& unmeasured, Criterion criterion) {
  const std::uint64_t total = totals(unmeasured)[criterion].total;
  if (justification_of_whole(unmeasured.review) != nullptr) return {0, total, 0};
  return {0, 0, total};
}

Tally tally(const Report& report, const ReportVerdict& verdict, Criterion criterion) {
  Tally sum;
  for (std::size_t index = 0; index < report.decisions.size(); ++index) {
    sum += tally(report.decisions[index], verdict.decisions[index], criterion);
  }
  for (const Unmeasured& unmeasured : report.unmeasured) sum += tally(unmeasured, criterion);
  return sum;
}

}  // namespace mcdc::review
