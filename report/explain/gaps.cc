#include "explain/gaps.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "criteria/masking.h"
#include "explain/gcov_words.h"
#include "explain/ties.h"
#include "review/justified.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

using advice::Literal;

class GapFinder {
 public:
  GapFinder(const Decision& decision, const Verdict& verdict, const advice::Advice& advice,
            Criterion criterion, const Names& names)
      : decision_(decision),
        verdict_(verdict),
        advice_(advice),
        criterion_(criterion),
        names_(names) {}

  std::vector<Gap> gaps() {
    if (criterion_ == Criterion::mcc) return {vector_gap()};
    if (criterion_ == Criterion::masking || criterion_ == Criterion::unique_cause) {
      for (const Vector& vector : decision_.vectors) {
        maskers_.push_back(maskers(decision_.diagram, vector.values));
      }
    }
    std::vector<Gap> found;
    const std::vector<review::Standing> units = review::standings(decision_, verdict_, criterion_);
    for (std::uint32_t unit = 0; unit < units.size(); ++unit) {
      if (units[unit] == review::Standing::covered) continue;
      found.push_back(criterion_ == Criterion::decision       ? result_gap(unit == 1)
                      : criterion_ == Criterion::unique_cause ? pair_gap(unit)
                                                              : outcome_gap(Literal::at(unit)));
      found.back().justified = units[unit] == review::Standing::justified;
    }
    return found;
  }

  // Names the uncovered outcomes that a vector had, but masked.
  std::string remark(std::size_t vector) const {
    if (maskers_.empty()) return {};
    const std::string& values = decision_.vectors[vector].values;
    std::map<std::int32_t, std::vector<std::uint32_t>> masked;
    for (std::uint32_t condition = 0; condition < values.size(); ++condition) {
      const std::int32_t masker = maskers_[vector][condition];
      if (masker >= 0 && !verdict_.conditions[condition].unmasked.has(values[condition] == 'T')) {
        masked[masker].push_back(condition);
      }
    }
    std::string text;
    for (const auto& [masker, conditions] : masked) {
      std::vector<std::string> labels;
      for (const std::uint32_t condition : conditions) labels.push_back(label(condition));
      if (!text.empty()) text += "; ";
      text += fmt::format("{} = {} masked {}", label(masker), truth(values[masker] == 'T'),
                          listed(labels));
    }
    return text;
  }

 private:
  bool ran() const { return !decision_.vectors.empty(); }

  static Gap gap_about(std::optional<std::uint32_t> condition, std::optional<bool> value) {
    Gap gap;
    gap.condition = condition;
    gap.value = value;
    gap.reason = "the decision never ran";
    return gap;
  }

  // "`a` was false or `b` was true": for each vector, what `culprit` names in it.
  std::string culprits(const auto& culprit) const {
    std::set<Literal> found;
    for (std::size_t vector = 0; vector < decision_.vectors.size(); ++vector) {
      const std::string& values = decision_.vectors[vector].values;
      if (const std::optional<std::uint32_t> condition = culprit(vector, values)) {
        found.insert({*condition, values[*condition] == 'T'});
      }
    }
    std::vector<std::string> clauses;
    clauses.reserve(found.size());
    for (const Literal literal : found) {
      clauses.push_back(names_[literal.condition] + " being " + truth(literal.value));
    }
    return listed(clauses, "or", 4);
  }

  void find_cause(Literal outcome, Gap& gap) const {
    if (!ran()) return;
    const Witnesses& evaluated = verdict_.conditions[outcome.condition].evaluated;
    if (evaluated.has(outcome.value)) {
      gap.cause = Cause::masked;
      const auto masker = [&](std::size_t vector, const std::string& values) {
        const bool has_it = values[outcome.condition] == (outcome.value ? 'T' : 'F');
        return has_it ? std::optional<std::uint32_t>(maskers_[vector][outcome.condition])
                      : std::nullopt;
      };
      gap.reason =
          fmt::format("it was {}, but always masked by {}", truth(outcome.value), culprits(masker));
    } else if (evaluated.has(!outcome.value)) {
      gap.cause = Cause::never_had_value;
      gap.reason = fmt::format("it was evaluated, but never {}", truth(outcome.value));
    } else {
      gap.cause = Cause::short_circuited;
      const auto skipper = [&](std::size_t, const std::string& values) {
        return std::optional(short_circuited_by(values, outcome.condition));
      };
      gap.reason = "it was always short-circuited by " + culprits(skipper);
    }
  }

  Gap outcome_gap(Literal outcome) const {
    Gap gap = gap_about(outcome.condition, outcome.value);
    const bool unmasked = criterion_ == Criterion::masking;
    gap.headline = names_[outcome.condition] +
                   (unmasked ? " was never shown to matter when " : " was never ") +
                   truth(outcome.value);
    find_cause(outcome, gap);
    const advice::Obstacle obstacle = advice_.conditions[outcome.condition].obstacle(outcome.value);
    if (obstacle != advice::Obstacle::none &&
        (unmasked || obstacle != advice::Obstacle::always_masked)) {
      gap.impossible = why_impossible(advice_, outcome, names_);
    }
    gap.gcov = gcov_on_gap(decision_, outcome);
    return gap;
  }

  Gap pair_gap(std::uint32_t condition) const {
    Gap gap = gap_about(condition, std::nullopt);
    gap.headline = names_[condition] + " has no unique-cause pair";
    const Witnesses& unmasked = verdict_.conditions[condition].unmasked;
    if (unmasked.has(false) && unmasked.has(true)) {
      gap.cause = Cause::no_pair;
      gap.reason = "it mattered both ways, but only in vectors that differ elsewhere too";
    } else {
      const Literal missing{condition, !unmasked.has(true)};
      find_cause(missing, gap);
      gap.gcov = gcov_on_gap(decision_, missing);
    }
    const advice::ConditionAdvice& advised = advice_.conditions[condition];
    if (advised.impossible(false) || advised.impossible(true)) {
      gap.impossible = why_impossible(advice_, {condition, advised.impossible(true)}, names_);
    } else if (advised.unique_cause_impossible) {
      gap.impossible = fmt::format(
          "coupling lets no two vectors differ in {} alone; masking MC/DC is possible for it",
          names_[condition]);
    }
    return gap;
  }

  Gap result_gap(bool result) const {
    Gap gap = gap_about(std::nullopt, result);
    gap.headline = fmt::format("{} was never {}", quote(decision_.text), truth(result));
    if (ran()) {
      gap.cause = Cause::result_missing;
      gap.reason = fmt::format("every vector that ran gave {}", truth(!result));
    }
    if (result ? advice_.true_impossible : advice_.false_impossible) {
      gap.impossible = fmt::format("no input makes the decision {}", truth(result));
    }
    return gap;
  }

  Gap vector_gap() const {
    Gap gap = gap_about(std::nullopt, std::nullopt);
    const review::Tally tally = review::tally(decision_, verdict_, criterion_);
    const std::uint64_t missing = tally.total() - tally.covered;
    gap.justified = tally.open == 0;
    gap.headline =
        fmt::format("{} of {} never ran", counted(missing, "vector"), quote(decision_.text));
    if (ran()) {
      gap.cause = Cause::vector_missing;
      gap.reason = fmt::format("only {} of its {} vectors ran", tally.covered, tally.total());
    }
    if (advice_.infeasible_vectors.size() == missing) {
      gap.impossible = "no input gives a vector that has not run";
    }
    return gap;
  }

  const Decision& decision_;
  const Verdict& verdict_;
  const advice::Advice& advice_;
  Criterion criterion_;
  const Names& names_;
  std::vector<std::vector<std::int32_t>> maskers_;  // by vector, where masking counts
};

// The narrowest entry. A vector or a result can rest on several, and then gets the first.
const Justification* justification_for(const Decision& decision, const Gap& gap) {
  for (const bool value : {false, true}) {
    if (!gap.condition || gap.value == !value) continue;
    if (const Justification* own = review::justification_of(decision, *gap.condition, value))
      return own;
  }
  const Justification* whole = review::justification_of_whole(decision.review);
  return whole != nullptr ? whole : &decision.review.justifications.at(0);
}

}  // namespace

void find_gaps(const Decision& decision, const Verdict& verdict, const advice::Advice& advice,
               Criterion criterion, const Names& names, Explanation& explanation) {
  explanation.remarks.resize(decision.vectors.size());
  if (verdict.totals[criterion].complete()) return;
  GapFinder finder(decision, verdict, advice, criterion, names);
  explanation.gaps = finder.gaps();
  for (Gap& gap : explanation.gaps) {
    if (gap.justified) gap.justification = justification_for(decision, gap);
  }
  for (std::size_t vector = 0; vector < decision.vectors.size(); ++vector) {
    explanation.remarks[vector] = finder.remark(vector);
  }
}

}  // namespace mcdc::explain
