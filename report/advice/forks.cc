#include "advice/forks.h"

#include <z3++.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_set>

namespace mcdc::advice {
namespace {

// Each takes about half a second at its limit.
constexpr std::size_t kMostEncodedPaths = 8192;
constexpr double kWorkForForks = 5e6;

// What a path can do for the goals.
struct Worth {
  LiteralSet meets;      // single demands, and halves of pairs that some other path completes
  LiteralSet beginning;  // its edges up to the last of those halves
};

std::vector<Worth> worth_of(const std::vector<LiteralSet>& paths, const Goals& goals) {
  const std::size_t size = goals.demands.size() / 2;
  std::vector<Worth> worths(paths.size(), {LiteralSet(size), LiteralSet(size)});
  std::unordered_set<std::string> halves;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string values = paths[index].values(size);
    for (const Literal demand : goals.open& paths[index]) {
      if (!paths[index].within(goals.demand(demand).edges)) continue;
      worths[index].meets.add(demand);
      if (goals.paired.has(demand)) halves.insert(values.substr(0, demand.condition + 1));
    }
  }
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string values = paths[index].values(size);
    std::string_view beginning;
    for (const Literal half : worths[index].meets& goals.paired) {
      if (halves.contains(values.substr(0, half.condition) + (half.value ? 'F' : 'T'))) {
        beginning = std::string_view(values).substr(0, half.condition);
      } else {
        worths[index].meets.remove(half);
      }
    }
    worths[index].beginning =
        LiteralSet::of(std::string(beginning).append(size - beginning.size(), '-'));
  }
  return worths;
}

// Leaves out each path that another could replace in any suite.
std::vector<LiteralSet> irreplaceable(const std::vector<LiteralSet>& paths, const Goals& goals) {
  const std::vector<Worth> worths = worth_of(paths, goals);
  std::vector<std::size_t> standing(paths.size());
  std::iota(standing.begin(), standing.end(), 0);
  std::vector<LiteralSet> kept;
  for (std::size_t index = paths.size(); index-- > 0;) {
    const Worth& own = worths[index];
    const bool replaceable = std::any_of(standing.begin(), standing.end(), [&](std::size_t other) {
      return own.meets.within(worths[other].meets) && own.beginning.within(paths[other]) &&
             other != index;
    });
    if (replaceable && std::count(goals.ran.begin(), goals.ran.end(), paths[index]) == 0) {
      standing.erase(standing.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      kept.push_back(paths[index]);
    }
  }
  return kept;
}

// The vectors of a suite are the leaves of a tree that forks wherever two of them part, so there is
// one more of them than there are forks. Each pair needs a fork of its own. What remains to be
// minimised is the few spare forks. A SAT solver does that well; counting the vectors themselves
// would give it a pigeonhole problem.
//
//            .-F-- F-F-             (a && b) || (a && c): a, b and c have their pairs
//   a ------+        .-T-- TT--     at these three forks, and none is spare
//            '-T- b +      .-T-- TFTT
//                    '-F- c
//                          '-F-- TFTF
class ForkProblem {
 public:
  // Paths that begin alike must be neighbours. No call of `solve` may allow more than `most_added`.
  ForkProblem(const std::vector<LiteralSet>& paths, const Goals& goals, std::size_t most_added,
              double effort)
      : paths_(paths), goals_(goals), most_counted_(spare_forks(most_added) + 1) {
    limit_work(solver_, kWorkForForks * effort);
    for (std::size_t index = 0; index < paths.size(); ++index) {
      chosen_.push_back(fresh());
      if (ran(index)) solver_.add(chosen_.back());
    }
    while (2 * pairs_.size() < goals.demands.size()) pairs_.emplace_back(context_);
    spare_ = add_tree(0, paths.size()).spare;
    for (const Literal demand : goals.open) {
      if (!goals.paired.has(demand)) {
        solver_.add(z3::mk_or(meeting(demand, 0, paths.size())));
      } else if (demand.value) {
        solver_.add(z3::mk_or(pairs_[demand.condition]));
        solver_.add(z3::atmost(pairs_[demand.condition], 1));
      }
    }
  }

  // Sets `added` if a suite is found.
  z3::check_result solve(std::size_t most_added, std::vector<LiteralSet>& added) {
    const std::ptrdiff_t spare = spare_forks(most_added);
    if (spare < 0) return z3::unsat;
    if (spare < std::ssize(spare_)) solver_.add(!spare_[static_cast<std::size_t>(spare)]);
    const z3::check_result result = solver_.check();
    if (result != z3::sat) return result;
    const z3::model model = solver_.get_model();
    added.clear();
    for (std::size_t index = 0; index < paths_.size(); ++index) {
      if (model.eval(chosen_[index], true).is_true() && !ran(index)) added.push_back(paths_[index]);
    }
    return result;
  }

 private:
  using Count = std::vector<z3::expr>;  // entry i is true if the count is above i

  struct Subtree {
    z3::expr used;
    Count spare;
  };

  std::ptrdiff_t spare_forks(std::size_t added) const {
    return static_cast<std::ptrdiff_t>(added + goals_.ran.size() - 1 - goals_.paired.size() / 2);
  }
  bool ran(std::size_t index) const {
    return std::find(goals_.ran.begin(), goals_.ran.end(), paths_[index]) != goals_.ran.end();
  }
  z3::expr fresh() {
    return context_.constant(context_.int_symbol(names_++), context_.bool_sort());
  }

  z3::expr_vector meeting(Literal demand, std::size_t first, std::size_t end) {
    z3::expr_vector found(context_);
    for (std::size_t index = first; index < end; ++index) {
      if (paths_[index].within(goals_.demand(demand).edges)) found.push_back(chosen_[index]);
    }
    return found;
  }

  Count sum(const Count& left, const Count& right) {
    if (left.empty() || right.empty()) return left.empty() ? right : left;
    Count total;
    while (std::ssize(total) < std::min(most_counted_, std::ssize(left) + std::ssize(right))) {
      total.push_back(fresh());
    }
    for (std::size_t place = 0; place < total.size(); ++place) {
      if (place < left.size()) solver_.add(!left[place] || total[place]);
      if (place < right.size()) solver_.add(!right[place] || total[place]);
      for (std::size_t part = 0; part < std::min(place, left.size()); ++part) {
        const std::size_t rest = place - 1 - part;
        if (rest < right.size()) solver_.add(!left[part] || !right[rest] || total[place]);
      }
    }
    return total;
  }

  Subtree add_tree(std::size_t first, std::size_t end) {
    if (end - first == 1) return {chosen_[first], {}};
    const Literal edge = paths_[first].first_not_in(paths_[end - 1]);
    std::size_t middle = first;
    while (paths_[middle].has(edge)) ++middle;
    const Subtree one = add_tree(first, middle);
    const Subtree other = add_tree(middle, end);
    const z3::expr used = fresh();
    solver_.add(used == (one.used || other.used));
    const z3::expr spare = fresh();
    z3::expr accounted = spare;
    if (goals_.paired.has(edge)) {
      const z3::expr_vector halves = meeting(edge, first, middle);
      const z3::expr_vector other_halves = meeting(edge.opposite(), middle, end);
      if (!halves.empty() && !other_halves.empty()) {
        const z3::expr pair = fresh();
        solver_.add(!pair || z3::mk_or(halves));
        solver_.add(!pair || z3::mk_or(other_halves));
        solver_.add(!pair || !spare);
        pairs_[edge.condition].push_back(pair);
        accounted = spare || pair;
      }
    }
    solver_.add(accounted == (one.used && other.used));
    return {used, sum(sum(one.spare, {spare}), other.spare)};
  }

  const std::vector<LiteralSet>& paths_;
  const Goals& goals_;
  std::ptrdiff_t most_counted_;
  z3::context context_;
  z3::solver solver_{context_, "QF_FD"};
  std::vector<z3::expr> chosen_;
  std::vector<z3::expr_vector> pairs_;  // by condition: the forks that could be its pair
  Count spare_;
  int names_ = 0;
};

}  // namespace

void minimise_forks(Plan& plan, const Goals& goals, PathFinder& finder) {
  const std::uint64_t abandoned = finder.searches_abandoned();
  std::vector<LiteralSet> paths =
      list_paths(finder, LiteralSet::all(finder.diagram().size()), kMostEncodedPaths + 1);
  if (paths.size() > kMostEncodedPaths || finder.searches_abandoned() != abandoned) return;
  // The paths are compared in pairs, and each with each demand.
  finder.budget().spend_on_sets(paths.size() * (paths.size() + goals.demands.size()), 0);
  if (!finder.afford(paths.size() * finder.diagram().size() / 4)) return;
  paths = irreplaceable(paths, goals);
  ForkProblem problem(paths, goals, plan.suite.paths.size() - 1, finder.budget().effort());
  z3::check_result result = z3::sat;
  while (result == z3::sat) {
    result = problem.solve(plan.suite.paths.size() - 1, plan.suite.paths);
    if (result == z3::sat) plan.leeway = plan.suite.paths;
  }
  plan.suite.minimal = result == z3::unsat;
}

}  // namespace mcdc::advice
