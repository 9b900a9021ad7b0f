#include "advice/analysis.h"

#include <algorithm>
#include <set>

#include "advice/coupling.h"
#include "advice/edges.h"
#include "advice/examples.h"
#include "advice/fewest.h"
#include "advice/path_finder.h"
#include "advice/preference.h"
#include "advice/redundancy.h"
#include "review/justified.h"

namespace mcdc::advice {
namespace {

class Analysis {
 public:
  Analysis(const Decision& decision, std::span<const TypedTests* const> forms,
           const Options& options, Solver& solver)
      : decision_(decision),
        diagram_(decision.diagram),
        options_(options),
        solver_(solver),
        verdict_(judge(decision)),
        shape_(diagram_),
        budget_(options.effort),
        feasibility_(forms, solver, budget_),
        finder_(diagram_, feasibility_) {
    const LiteralSet none(shape_.size());
    goals_ = {std::vector<Demand>(2 * std::size_t{shape_.size()}), none, none, {}};
    for (const Vector& vector : decision.vectors)
      goals_.ran.push_back(LiteralSet::of(vector.values));
    advice_.conditions.resize(shape_.size());
  }

  bool contradicted_by_a_run() {
    return std::any_of(goals_.ran.begin(), goals_.ran.end(), [&](const LiteralSet& path) {
      return feasibility_.conflict(path).has_value();
    });
  }

  Advice run() {
    find_coupling(diagram_, feasibility_, advice_);
    find_impossible();
    suggest(options_.criterion == Criterion::mcc ? missing_vectors() : fewest_vectors());
    advice_.unknown = feasibility_.gave_up();
    if (advice_.unknown && !advice_.suggested.empty()) advice_.minimal = false;
    find_redundancy(shape_, feasibility_, solver_, advice_);
    return std::move(advice_);
  }

 private:
  // A path within some edges, or whether it is proved that there is none.
  template <class Found>
  struct Finding {
    std::optional<Found> found;
    bool impossible = false;
  };

  template <class... Arguments>
  auto seek(Arguments&&... arguments) {
    const std::uint64_t abandoned = finder_.searches_abandoned();
    auto found = finder_.find(std::forward<Arguments>(arguments)...);
    const bool impossible = !found && finder_.searches_abandoned() == abandoned;
    return Finding<typename decltype(found)::value_type>{std::move(found), impossible};
  }

  void find_impossible() {
    showing_.reserve(goals_.demands.size());
    unmasked_.reserve(goals_.demands.size());
    pairs_.reserve(shape_.size());
    for (const Literal outcome : LiteralSet::all(shape_.size())) {
      showing_.push_back(shape_.showing(outcome));
      unmasked_.push_back(seek(showing_.back()));
    }
    for (std::uint32_t condition = 0; condition < shape_.size(); ++condition) {
      for (const bool value : {false, true}) {
        if (!unmasked_[Literal{condition, value}.index()].impossible) continue;
        advice_.conditions[condition].on(value) = why_impossible({condition, value});
      }
      pairs_.push_back(seek_pair(condition));
      advice_.conditions[condition].unique_cause_impossible = pairs_.back().impossible;
    }
    if (advice_.conflicts.empty()) return;
    advice_.false_impossible = seek(giving(diagram_, false)).impossible;
    advice_.true_impossible = seek(giving(diagram_, true)).impossible;
  }

  Finding<TwoPaths> seek_pair(std::uint32_t condition) {
    const ConditionAdvice& known = advice_.conditions[condition];
    if (known.impossible(false) || known.impossible(true)) return {.found = {}, .impossible = true};
    const std::size_t when_false = Literal{condition, false}.index();
    return seek(TwoPaths{showing_[when_false], showing_[when_false + 1]}, condition);
  }

  // The earliest obstacle that is proved.
  Impossibility why_impossible(Literal outcome) {
    Impossibility why{Obstacle::always_masked, {}};
    const auto proves = [&](Obstacle obstacle, const LiteralSet& edges) {
      std::vector<LiteralSet> conflicts;
      if (!seek(edges, &conflicts).impossible) return false;
      why.obstacle = obstacle;
      std::set<Conflict> listed;
      for (const LiteralSet& conflict : conflicts) {
        if (listed.insert(conflict.list()).second) why.because.push_back(conflict.list());
      }
      return true;
    };
    const bool reached = unmasked_[outcome.opposite().index()].found.has_value();
    if (!reached && proves(Obstacle::never_reached, reaching(diagram_, outcome.condition)))
      return why;
    if (!proves(Obstacle::never_has_value, evaluating(diagram_, outcome))) {
      proves(Obstacle::always_masked, showing_[outcome.index()]);
    }
    return why;
  }

  // The units of a criterion that are neither covered nor justified.
  std::vector<bool> open_units(Criterion criterion) const {
    std::vector<bool> open;
    for (const review::Standing standing : review::standings(decision_, verdict_, criterion)) {
      open.push_back(standing == review::Standing::open);
    }
    return open;
  }

  void demand(Literal name, const LiteralSet& edges, const Finding<LiteralSet>& finding) {
    if (finding.found) {
      goals_.demands[name.index()] = {edges, *finding.found};
      goals_.open.add(name);
    } else if (!finding.impossible) {
      advice_.minimal = false;
    }
  }

  void demand_pair(std::uint32_t condition, const std::vector<bool>& open_outcomes) {
    const Finding<TwoPaths>& pair = pairs_[condition];
    if (!pair.found && !pair.impossible) advice_.minimal = false;
    for (const bool value : {false, true}) {
      const Literal outcome{condition, value};
      if (pair.found) {
        demand(outcome, showing_[outcome.index()], {pair.found->at(value)});
        goals_.paired.add(outcome);
      } else if (open_outcomes[outcome.index()]) {
        demand(outcome, showing_[outcome.index()], unmasked_[outcome.index()]);
      }
    }
    if (!pair.found && goals_.open.has_either(condition)) {
      advice_.masking_fallback.push_back(condition);
    }
  }

  void set_goals() {
    const Criterion criterion = options_.criterion;
    const std::vector<bool> open = open_units(criterion);
    const std::vector<bool> open_outcomes = open_units(Criterion::masking);
    for (std::uint32_t unit = 0; unit < open.size(); ++unit) {
      if (!open[unit]) continue;
      const Literal outcome = Literal::at(unit);
      if (criterion == Criterion::unique_cause) {
        demand_pair(unit, open_outcomes);
      } else if (criterion == Criterion::masking) {
        demand(outcome, showing_[unit], unmasked_[unit]);
      } else {
        const LiteralSet edges = criterion == Criterion::decision ? giving(diagram_, outcome.value)
                                                                  : evaluating(diagram_, outcome);
        demand(outcome, edges, seek(edges));
      }
    }
  }

  std::vector<LiteralSet> fewest_vectors() {
    set_goals();
    if (goals_.open.empty()) return {};
    if (shape_.size() == 1) {
      // Most decisions are such. Each outcome has just one vector, so there is nothing to choose.
      std::vector<LiteralSet> paths;
      for (const Literal demand : goals_.open) paths.push_back(goals_.demand(demand).witness);
      return paths;
    }
    Suite suite = prefer(find_fewest(goals_, finder_), goals_, showing_, finder_);
    advice_.minimal = advice_.minimal && suite.minimal;
    return std::move(suite.paths);
  }

  std::vector<LiteralSet> missing_vectors() {
    advice_.minimal = can_list_paths(diagram_);
    if (!advice_.minimal) return {};
    const PathNumbering numbering(diagram_);
    const std::vector<bool> open = open_units(Criterion::mcc);
    std::vector<LiteralSet> paths;
    for (std::size_t number = 0; number < open.size(); ++number) {
      if (!open[number]) continue;
      LiteralSet path = LiteralSet::of(numbering.path(number).values);
      if (!feasibility_.conflict(path)) paths.push_back(std::move(path));
    }
    return paths;
  }

  void suggest(const std::vector<LiteralSet>& paths) {
    if (paths.empty()) return;
    // In order of path number. A suite that is not minimal may repeat a vector.
    std::set<std::string> sorted;
    for (const LiteralSet& path : paths) sorted.insert(path.values(shape_.size()));
    for (const Vector& vector : decision_.vectors) sorted.erase(vector.values);
    for (const std::string& values : sorted) {
      const LiteralSet path = LiteralSet::of(values);
      advice_.suggested.push_back(
          {values, result_of(diagram_, path), example_for(path, feasibility_)});
    }
    std::vector<Vector> vectors = suggested_vectors(advice_);
    vectors.insert(vectors.end(), decision_.vectors.begin(), decision_.vectors.end());
    advice_.gain = judge(diagram_, vectors).totals[options_.criterion].covered -
                   verdict_.totals[options_.criterion].covered;
  }

  const Decision& decision_;
  const Diagram& diagram_;
  const Options& options_;
  Solver& solver_;
  Verdict verdict_;
  Shape shape_;
  Budget budget_;
  Feasibility feasibility_;
  PathFinder finder_;
  std::vector<LiteralSet> showing_;            // by Literal::index
  std::vector<Finding<LiteralSet>> unmasked_;  // by Literal::index
  std::vector<Finding<TwoPaths>> pairs_;       // by condition
  Goals goals_;
  Advice advice_;
};

}  // namespace

Advice analyse(const Decision& decision, const Options& options, Solver& solver) {
  if (decision.diagram.size() > kMostConditions) {
    Advice none;
    none.conditions.resize(decision.diagram.size());
    none.minimal = false;
    return none;
  }
  solver.start_decision();
  Analysis analysis(decision, forms_of(decision), options, solver);
  if (!analysis.contradicted_by_a_run()) return analysis.run();
  Advice advice = Analysis(decision, {}, options, solver).run();
  advice.refuted = true;
  return advice;
}

}  // namespace mcdc::advice
