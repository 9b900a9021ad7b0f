#include "generate/search/steering.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "generate/search/guesses.h"
#include "generate/search/simpler.h"
#include "generate/terms/arithmetic.h"
#include "generate/terms/walk.h"

namespace mcdc::generate {
namespace {

// Guessing is worth while only as long as it costs less than a query.
constexpr std::size_t kMostGuessedInputs = 8;
constexpr std::uint64_t kMostGuessingEffort = 1'000'000;
constexpr std::size_t kMostBisections = 4;
constexpr std::size_t kLargeProblemGates = 10'000;  // too many to evaluate over and over
// The solver first gets only the steps that its answers break. After so many answers it gets all.
constexpr unsigned kMostRefinements = 5;
// Up to this size it gets all the branches at once.
constexpr std::size_t kSmallProblemGates = 150;
// A larger input is worth a second query, since it may be the count of a loop.
constexpr SignedBits kSmallMagnitude = 1000;
constexpr double kPlainFloatLimit = 1e6;
constexpr std::uint64_t kMostTidyingEffort = 2'000'000;

bool is_kept(Step::Kind kind, Fidelity fidelity) {
  if (kind == Step::Kind::wish) return false;
  if (kind == Step::Kind::assumption || fidelity == Fidelity::exact) return true;
  return fidelity == Fidelity::branches && kind != Step::Kind::pin && kind != Step::Kind::anchor;
}

}  // namespace

// The evaluator's variables hold the candidate answer throughout.
class Steering::Problem {
 public:
  Problem(Steering& steering, const Run& run, std::vector<const Step*> steps, TermId goal,
          Means means)
      : steering_(steering),
        means_(means),
        inputs_(steering.inputs_),
        terms_(steering.terms_),
        evaluator_(steering.evaluator_),
        run_(run) {
    std::vector<TermId> roots;
    roots.reserve(steps.size());
    for (const Step* step : steps) roots.push_back(step->holds);
    const std::vector<bool> tied = evaluator_.tied_to(goal, roots);
    roots = {goal};
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (!tied[at]) continue;
      steps_.push_back(steps[at]);
      roots.push_back(steps[at]->holds);
    }
    goal_ = evaluator_.circuit_of({goal});
    whole_ = evaluator_.circuit_of(std::move(roots));
    reset();
  }

  Steered solve(Deadline deadline) {
    const bool is_found = guess() || (whole_.gates.size() <= kLargeProblemGates &&
                                      walk_to_solution(terms_, evaluator_, whole_));
    Steered steered{is_found ? Answer::possible : refine({}, deadline)};
    if (steered.answer == Answer::impossible) {
      for (const Step* step : given_) {
        steered.owes_to_check = steered.owes_to_check || step->kind == Step::Kind::check;
      }
    }
    if (steered.answer != Answer::possible) return steered;
    tidy();
    steered.assignment = assignment();
    if (const std::vector<TermId> bounds = bounds_on_large_inputs();
        !is_found && !bounds.empty() && refine(bounds, deadline) == Answer::possible) {
      tidy();
      steered.assignment = assignment();
    }
    return steered;
  }

 private:
  VariableId id_of(TermId term) const { return static_cast<VariableId>(terms_[term].number); }
  const Variable& variable_of(TermId term) const { return inputs_.variable(id_of(term)); }
  Bits original(TermId term) const { return inputs_.value_of(id_of(term), run_.assignment); }

  void reset() {
    for (const TermId term : whole_.variables) evaluator_[term] = original(term);
  }

  bool is_solved() { return evaluator_.holds(goal_) && evaluator_.holds(whole_); }

  Assignment assignment() {
    Assignment changed = run_.assignment;
    for (const TermId term : whole_.variables) {
      if (evaluator_[term] == variable_of(term).usual) {
        changed.erase(id_of(term));
      } else {
        changed[id_of(term)] = evaluator_[term];
      }
    }
    return changed;
  }

  // Changes one input at a time, the last one read first.
  bool guess() {
    if (is_solved()) return true;
    const std::uint64_t limit = evaluator_.effort() + kMostGuessingEffort;
    const Hints hints = hints_in(terms_, evaluator_, goal_);
    const std::size_t count = std::min(goal_.variables.size(), kMostGuessedInputs);
    std::vector<Binding> overshoots;
    for (std::size_t at = 0; at < count; ++at) {
      const TermId term = goal_.variables[goal_.variables.size() - 1 - at];
      bool has_overshot = false;
      for (const Bits value : guesses_for(inputs_, variable_of(term), original(term), hints)) {
        evaluator_[term] = value;
        if (evaluator_.effort() > limit || !evaluator_.holds(goal_)) continue;
        if (evaluator_.holds(whole_)) return true;
        if (!std::exchange(has_overshot, true)) overshoots.push_back({term, value});
      }
      evaluator_[term] = original(term);
    }
    overshoots.resize(whole_.gates.size() > kLargeProblemGates
                          ? 0
                          : std::min(overshoots.size(), kMostBisections));
    return std::any_of(overshoots.begin(), overshoots.end(), [&](const auto& overshoot) {
      return bisect(overshoot.variable, overshoot.value);
    });
  }

  // `beyond` meets the goal but leaves the path, so the answer may lie on the way to it.
  bool bisect(TermId term, Bits beyond) {
    const ir::Type& type = inputs_.type_of(variable_of(term));
    if (type.bits > 64 || type.kind == ir::Type::Kind::pointer) return false;
    SignedBits near = rank_of(type, original(term));
    SignedBits far = rank_of(type, beyond);
    while (far - near > 1 || near - far > 1) {
      const SignedBits middle = near + (far - near) / 2;
      evaluator_[term] = value_at_rank(type, middle);
      const bool meets_goal = evaluator_.holds(goal_);
      if (meets_goal && evaluator_.holds(whole_)) return true;
      (meets_goal ? far : near) = middle;
    }
    evaluator_[term] = original(term);
    return false;
  }

  Answer refine(const std::vector<TermId>& bounds, Deadline deadline) {
    if (means_ == Means::guesses) return Answer::unknown;
    const auto give = [&](const auto& is_needed) {
      for (const Step* step : steps_) {
        if (is_needed(*step) && std::find(given_.begin(), given_.end(), step) == given_.end()) {
          given_.push_back(step);
        }
      }
    };
    if (whole_.gates.size() <= kSmallProblemGates) {
      give([](const Step& step) {
        return step.kind == Step::Kind::branch || step.kind == Step::Kind::assumption;
      });
    }
    for (unsigned round = 0; round <= kMostRefinements; ++round) {
      if (round == kMostRefinements) give([](const Step&) { return true; });
      std::vector<TermId> roots = bounds;
      roots.push_back(goal_.roots.front());
      for (const Step* step : given_) roots.push_back(step->holds);
      const Solution solution = steering_.solver_.solve(evaluator_.circuit_of(roots),
                                                        means_ == Means::long_query, deadline);
      if (solution.answer != Answer::possible) return solution.answer;
      reset();
      for (const auto& [term, value] : solution.values) evaluator_[term] = value;
      if (evaluator_.holds(whole_)) return Answer::possible;
      const std::size_t before = given_.size();
      give([&](const Step& step) { return evaluator_[step.holds] == 0; });
      if (given_.size() == before) break;
    }
    return Answer::unknown;
  }

  // The solver's values are arbitrary. Going back to the old ones keeps the rest of the path.
  void tidy() {
    const std::uint64_t limit = evaluator_.effort() + kMostTidyingEffort;
    for (const bool restores : {true, false}) {
      for (const TermId term : whole_.variables) {
        const Bits value = evaluator_[term];
        if (value == original(term)) continue;
        const auto accepts = [&](Bits other) {
          evaluator_[term] = other;
          return evaluator_.effort() < limit && is_solved();
        };
        const Bits kept = restores ? (accepts(original(term)) ? original(term) : value)
                                   : simplest_value(inputs_, variable_of(term), value, accepts);
        evaluator_[term] = kept;
      }
    }
  }

  // None unless several inputs are large: `tidy` has done what can be done for one.
  std::vector<TermId> bounds_on_large_inputs() {
    std::vector<TermId> bounds;
    std::size_t changed = 0;
    for (const TermId term : whole_.variables) {
      if (evaluator_[term] == original(term)) continue;
      ++changed;
      const Variable& variable = variable_of(term);
      const ir::Type& type = inputs_.type_of(variable);
      const Value value{evaluator_[term], term, 0, terms_[term].width};
      Value is_small = constant(1, 1);
      if (type.kind == ir::Type::Kind::floating) {
        is_small = terms_.apply(Fn::float_less, floating_magnitude(terms_, value),
                                constant(floating_bits(kPlainFloatLimit, type.bits), type.bits));
      } else if (variable.target == 0 && type.bits > 10) {
        is_small = terms_.between(value, type.is_signed ? static_cast<Bits>(-kSmallMagnitude) : 0,
                                  kSmallMagnitude);
      }
      if (!is_small.is_true() && is_small.term != 0) bounds.push_back(is_small.term);
    }
    return changed > 1 ? bounds : std::vector<TermId>{};
  }

  Steering& steering_;
  Means means_;
  const Inputs& inputs_;
  Terms& terms_;
  Evaluator& evaluator_;
  const Run& run_;
  std::vector<const Step*> steps_;  // those tied to the goal
  std::vector<const Step*> given_;  // to the solver
  Circuit goal_;
  Circuit whole_;
};

Steered Steering::steer(const Run& run, std::size_t steps, TermId goal, Fidelity fidelity,
                        Means means, Deadline deadline) {
  std::vector<const Step*> kept;
  for (std::size_t at = 0; at < steps; ++at) {
    if (is_kept(run.steps[at].kind, fidelity)) kept.push_back(&run.steps[at]);
  }
  return Problem(*this, run, std::move(kept), goal, means).solve(deadline);
}

}  // namespace mcdc::generate
