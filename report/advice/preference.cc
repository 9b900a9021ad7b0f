#include "advice/preference.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace mcdc::advice {
namespace {

constexpr std::size_t kMostComparedPaths = 64;
constexpr double kStepsForPreference = 5e4;
// How many other paths are tried in the place of one, where whole suites are not compared.
constexpr std::size_t kMostReplacements = 32;

// A path with the literals that it leaves unmasked.
struct Candidate {
  LiteralSet path;
  LiteralSet shown;

  Candidate(const LiteralSet& edges, const std::vector<LiteralSet>& showing)
      : path(edges), shown(edges) {
    for (const Literal literal : path) {
      if (!path.within(showing[literal.index()])) shown.remove(literal);
    }
  }

  std::size_t masked() const { return path.size() - shown.size(); }

  // This one's literal, if the two are a unique-cause pair for its condition.
  std::optional<Literal> pair_with(const Candidate& other) const {
    if (path == other.path) return {};
    const Literal fork = path.first_not_in(other.path);
    if (!shown.has(fork) || !other.shown.has(fork.opposite())) return {};
    return fork;
  }
};

using PathMask = std::uint64_t;

// Tries every suite, with each set of paths as one word.
class SuiteComparison {
 public:
  SuiteComparison(const std::vector<Candidate>& candidates, const Goals& goals, double effort)
      : pairs_(goals.demands.size() / 2),
        steps_left_(static_cast<std::int64_t>(kStepsForPreference * effort)) {
    for (const Literal demand : goals.open - goals.paired) {
      singles_.push_back(mask_of(candidates, [&](const Candidate& candidate) {
        return candidate.path.within(goals.demand(demand).edges);
      }));
    }
    for (const Literal demand : goals.paired) {
      if (demand.value) wanted_pairs_.push_back(demand.condition);
    }
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      masked_.push_back(candidates[index].masked());
      add_pairs(candidates, index);
    }
    ran_ = among(candidates, goals.ran);
  }

  static PathMask among(const std::vector<Candidate>& candidates,
                        const std::vector<LiteralSet>& paths) {
    return mask_of(candidates, [&](const Candidate& candidate) {
      return std::find(paths.begin(), paths.end(), candidate.path) != paths.end();
    });
  }

  PathMask improve(PathMask added) {
    best_ = added & ~ran_;
    best_score_ = {std::popcount(best_), missing_pairs(best_ | ran_), masked_in(best_)};
    descend(ran_, ~ran_);
    return best_;
  }
  bool finished() const { return steps_left_ >= 0; }

 private:
  // Less is better.
  struct Score {
    int paths = 0;
    std::size_t missing_pairs = 0;
    std::size_t masked = 0;

    auto operator<=>(const Score&) const = default;
  };
  using Sides = std::array<PathMask, 2>;  // any two across make a pair

  static PathMask mask_of(const std::vector<Candidate>& candidates, const auto& wanted) {
    PathMask mask = 0;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      if (wanted(candidates[index])) mask |= PathMask{1} << index;
    }
    return mask;
  }

  void add_pairs(const std::vector<Candidate>& candidates, std::size_t index) {
    std::vector<PathMask> partners(pairs_.size());
    for (std::size_t other = 0; other < candidates.size(); ++other) {
      const std::optional<Literal> fork = candidates[index].pair_with(candidates[other]);
      if (fork && !fork->value) partners[fork->condition] |= PathMask{1} << other;
    }
    for (std::size_t condition = 0; condition < pairs_.size(); ++condition) {
      if (partners[condition] == 0) continue;
      std::vector<Sides>& known = pairs_[condition];
      auto same = std::find_if(known.begin(), known.end(),
                               [&](const Sides& sides) { return sides[1] == partners[condition]; });
      if (same == known.end()) same = known.insert(same, {0, partners[condition]});
      (*same)[0] |= PathMask{1} << index;
    }
  }

  bool has_pair(std::size_t condition, PathMask paths) const {
    return std::any_of(pairs_[condition].begin(), pairs_[condition].end(), [&](const Sides& sides) {
      return (sides[0] & paths) != 0 && (sides[1] & paths) != 0;
    });
  }

  std::size_t missing_pairs(PathMask paths) const {
    std::size_t missing = 0;
    for (std::size_t condition = 0; condition < pairs_.size(); ++condition) {
      if (!has_pair(condition, paths)) ++missing;
    }
    return missing;
  }

  std::size_t masked_in(PathMask paths) const {
    std::size_t masked = 0;
    for (; paths != 0; paths &= paths - 1) masked += masked_[std::countr_zero(paths)];
    return masked;
  }

  // What the unmet goals need: each needs one of its options, and disjoint ones need one each.
  struct Needs {
    std::optional<PathMask> narrowest;
    PathMask counted = 0;
    int paths = 0;
    std::size_t masked = 0;
  };

  void need(PathMask options, Needs& needs) const {
    if (!needs.narrowest || std::popcount(options) < std::popcount(*needs.narrowest)) {
      needs.narrowest = options;
    }
    if (options == 0 || (options & needs.counted) != 0) return;
    needs.counted |= options;
    ++needs.paths;
    needs.masked += masked_[std::countr_zero(options)];
  }

  void descend(PathMask chosen, PathMask available) {
    if (--steps_left_ < 0) return;
    Needs needs;
    for (const PathMask meeting : singles_) {
      if ((meeting & chosen) == 0) need(meeting & available, needs);
    }
    for (const std::uint32_t condition : wanted_pairs_) {
      if (has_pair(condition, chosen)) continue;
      PathMask options = 0;
      for (const Sides& sides : pairs_[condition]) {
        const bool side = (sides[0] & chosen) != 0;
        if ((sides.at(!side) & (chosen | available)) != 0) options |= sides.at(side) & available;
      }
      need(options, needs);
    }
    const PathMask added = chosen & ~ran_;
    const Score bound{std::popcount(added) + needs.paths,
                      missing_pairs(needs.narrowest ? chosen | available : chosen),
                      masked_in(added) + needs.masked};
    if (bound >= best_score_) return;
    if (!needs.narrowest) {
      best_ = added;
      best_score_ = bound;
      return;
    }
    for (PathMask options = *needs.narrowest; options != 0; options &= options - 1) {
      const PathMask path = options & (0 - options);
      available &= ~path;
      descend(chosen | path, available);
    }
  }

  std::vector<PathMask> singles_;
  std::vector<std::uint32_t> wanted_pairs_;
  std::vector<std::vector<Sides>> pairs_;  // by condition
  std::vector<std::size_t> masked_;        // by path, ascending
  PathMask ran_ = 0;
  PathMask best_ = 0;
  Score best_score_;
  std::int64_t steps_left_;
};

void compare_suites(Suite& suite, const std::vector<LiteralSet>& paths, const Goals& goals,
                    const std::vector<LiteralSet>& showing, double effort) {
  std::vector<Candidate> candidates;
  candidates.reserve(paths.size());
  for (const LiteralSet& path : paths) candidates.emplace_back(path, showing);
  std::stable_sort(candidates.begin(), candidates.end(), [](const auto& left, const auto& right) {
    return left.masked() < right.masked();
  });
  SuiteComparison comparison(candidates, goals, effort);
  PathMask best = comparison.improve(SuiteComparison::among(candidates, suite.paths));
  suite.paths.clear();
  for (; best != 0; best &= best - 1)
    suite.paths.push_back(candidates[std::countr_zero(best)].path);
  suite.minimal = suite.minimal || comparison.finished();
}

// Gives each vector in turn the best path that its leeway allows.
void replace_each(Plan& plan, const Goals& goals, const std::vector<LiteralSet>& showing,
                  PathFinder& finder) {
  if (plan.leeway == plan.suite.paths || !finder.afford(0)) return;
  std::vector<Candidate> suite;
  for (const auto* paths : {&std::as_const(plan.suite.paths), &goals.ran}) {
    for (const LiteralSet& path : *paths) suite.emplace_back(path, showing);
  }
  std::vector<std::size_t> pair_counts(finder.diagram().size());
  const auto for_pairs = [&](const Candidate& candidate, std::size_t place, const auto& visit) {
    finder.budget().spend_on_sets(2 * (suite.size() + candidate.path.size()), pair_counts.size());
    for (std::size_t other = 0; other < suite.size(); ++other) {
      if (other == place) continue;
      if (const auto fork = candidate.pair_with(suite[other])) visit(fork->condition);
    }
  };
  // The pairs among the vectors that ran are never at stake, but are too many to count.
  for (std::size_t place = 0; place < plan.leeway.size(); ++place) {
    for (std::size_t other = place + 1; other < suite.size(); ++other) {
      if (const auto fork = suite[place].pair_with(suite[other])) ++pair_counts[fork->condition];
    }
  }
  for (std::size_t place = 0; place < plan.leeway.size(); ++place) {
    if (plan.leeway[place] == suite[place].path || !finder.afford(0)) continue;
    for_pairs(suite[place], place, [&](std::uint32_t condition) { --pair_counts[condition]; });
    const auto cost = [&](const Candidate& candidate) {
      LiteralSet gained(pair_counts.size());
      for_pairs(candidate, place, [&](std::uint32_t condition) {
        if (pair_counts[condition] == 0) gained.add({condition, true});
      });
      return std::pair(pair_counts.size() - gained.size(), candidate.masked());
    };
    auto least = cost(suite[place]);
    for (const LiteralSet& path : list_paths(finder, plan.leeway[place], kMostReplacements)) {
      Candidate candidate(path, showing);
      if (const auto own = cost(candidate); own < least) {
        least = own;
        suite[place] = std::move(candidate);
      }
    }
    for_pairs(suite[place], place, [&](std::uint32_t condition) { ++pair_counts[condition]; });
    plan.suite.paths[place] = suite[place].path;
  }
}

}  // namespace

Suite prefer(Plan plan, const Goals& goals, const std::vector<LiteralSet>& showing,
             PathFinder& finder) {
  const std::uint64_t abandoned = finder.searches_abandoned();
  replace_each(plan, goals, showing, finder);
  const std::vector<LiteralSet> paths =
      list_paths(finder, LiteralSet::all(finder.diagram().size()), kMostComparedPaths + 1);
  if (paths.size() <= kMostComparedPaths && finder.searches_abandoned() == abandoned) {
    compare_suites(plan.suite, paths, goals, showing, finder.budget().effort());
  }
  return std::move(plan.suite);
}

}  // namespace mcdc::advice
