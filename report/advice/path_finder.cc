#include "advice/path_finder.h"

#include "advice/edges.h"

namespace mcdc::advice {
namespace {

// Feasibility is as hard as satisfiability, so one search has a limit: about 10 ms. A large
// decision has more searches, so each gets less.
constexpr double kStepsPerSearch = 1e5;
// With more conditions, it pays to ask first about a whole path, and about the unavoidable edges.
constexpr std::size_t kMostConditionsWalkedAtOnce = 64;

// The longer jump evaluates fewer conditions, and so masks fewer.
bool first_choice(const Diagram& diagram, std::uint32_t condition) {
  return diagram[condition].if_true != static_cast<std::int32_t>(condition) + 1;
}

}  // namespace

// Depth first. A dead end is remembered with the literals to blame for it, so the walk does not
// enter it again after changing only conditions that have nothing to do with it.
class PathFinder::Walk {
 public:
  // Every path that is sought takes the `assumed` edges, and they do not conflict.
  Walk(PathFinder& finder, const LiteralSet& assumed, std::vector<LiteralSet>* obstacles)
      : finder_(finder),
        size_(finder.diagram_.size()),
        path_(assumed),
        obstacles_(obstacles),
        first_step_(finder.steps_) {}

  // `edges` holds one set for a single path, or else one for each value of `fork`.
  std::optional<TwoPaths> run(const TwoPaths& edges, std::optional<std::uint32_t> fork) {
    edges_ = &edges;
    fork_ = fork;
    LiteralSet blame(size_);
    if (enter(0, 0, blame)) return std::move(found_);
    if (abandoned_) ++finder_.searches_abandoned_;
    return {};
  }

 private:
  // Without an ample budget, there are steps enough to get round the nearest obstacles.
  bool take_step() {
    const std::uint64_t most = finder_.budget().ample() ? 4 * size_ + finder_.steps_per_search_
                               : finder_.large()        ? 0
                                                        : 4 * size_;
    count(1);
    abandoned_ = abandoned_ || finder_.steps_ - first_step_ > most;
    return !abandoned_;
  }

  void count(std::uint64_t steps) const {
    finder_.steps_ += steps;
    finder_.budget().spend(steps * (1 + size_ / 512));
  }

  bool enter(std::int32_t next, std::size_t side, LiteralSet& blame) {
    if (is_result(next)) {
      found_.at(side) = path_;
      return true;
    }
    if (!take_step()) return false;
    const auto condition = static_cast<std::uint32_t>(next);
    const std::size_t place = 2 * std::size_t{condition} + side;
    if (known_dead_end(place, blame)) return false;

    LiteralSet own(size_);
    if (condition == fork_) {
      if (take({condition, false}, 0, own) && take({condition, true}, 1, own)) return true;
    } else {
      const bool first = first_choice(finder_.diagram_, condition);
      if (take({condition, first}, side, own) || take({condition, !first}, side, own)) return true;
    }
    own.remove_both(condition);
    blame |= own;
    dead_ends_.resize(2 * size_);
    dead_ends_[place].push_back(std::move(own));
    return false;
  }

  bool known_dead_end(std::size_t place, LiteralSet& blame) const {
    if (dead_ends_.empty()) return false;
    count(dead_ends_[place].size() / 8);
    for (const LiteralSet& cause : dead_ends_[place]) {
      if (!cause.within(path_)) continue;
      blame |= cause;
      return true;
    }
    return false;
  }

  bool take(Literal edge, std::size_t side, LiteralSet& blame) {
    if (abandoned_) return false;
    const bool shared = fork_ && edge.condition < *fork_;
    if (!edges_->at(side).has(edge) || (shared && !edges_->back().has(edge))) return false;
    const std::int32_t next = finder_.diagram_[edge.condition].on(edge.value);
    if (path_.has(edge)) return enter(next, side, blame);
    path_.add(edge);
    const std::optional<LiteralSet> conflict = finder_.feasibility_.conflict(path_, edge.condition);
    if (conflict) {
      blame |= *conflict;
      if (obstacles_ != nullptr) obstacles_->push_back(*conflict);
    }
    const bool arrived = !conflict && enter(next, side, blame);
    path_.remove(edge);
    return arrived;
  }

  PathFinder& finder_;
  std::size_t size_;
  const TwoPaths* edges_ = nullptr;
  std::optional<std::uint32_t> fork_;
  LiteralSet path_;
  TwoPaths found_;
  std::vector<std::vector<LiteralSet>> dead_ends_;
  std::vector<LiteralSet>* obstacles_;
  std::uint64_t first_step_;
  bool abandoned_ = false;
};

PathFinder::PathFinder(const Diagram& diagram, Feasibility& feasibility)
    : diagram_(diagram),
      feasibility_(feasibility),
      steps_per_search_(budget().scaled(kStepsPerSearch) / (1 + diagram.size() / 100)) {}

bool PathFinder::large() const { return diagram_.size() > kMostConditionsWalkedAtOnce; }

// The path that a walk would find if nothing conflicted. Empty if that meets a dead end.
LiteralSet PathFinder::straight_path(const LiteralSet& edges) const {
  LiteralSet path(diagram_.size());
  budget().spend(diagram_.size() / 32);
  for (std::int32_t next = 0; !is_result(next);) {
    const auto condition = static_cast<std::uint32_t>(next);
    Literal edge{condition, first_choice(diagram_, condition)};
    if (!edges.has(edge)) edge = edge.opposite();
    if (!edges.has(edge)) return LiteralSet(diagram_.size());
    path.add(edge);
    next = diagram_[condition].on(edge.value);
  }
  return path;
}

bool PathFinder::afford(std::uint64_t steps) {
  steps_ += steps;
  budget().spend(steps);
  if (budget().ample()) return true;
  ++searches_abandoned_;
  return false;
}

std::optional<LiteralSet> PathFinder::find(const LiteralSet& edges,
                                           std::vector<LiteralSet>* obstacles) {
  LiteralSet assumed(diagram_.size());
  if (large()) {
    const LiteralSet path = straight_path(edges);
    std::optional<LiteralSet> conflict = feasibility_.conflict(path);
    if (!conflict && !path.empty()) return path;
    budget().spend(diagram_.size() / 8);
    assumed = unavoidable(diagram_, edges);
    if (!conflict || !conflict->within(assumed)) conflict = feasibility_.conflict(assumed);
    if (conflict) {
      if (obstacles != nullptr) obstacles->push_back(*conflict);
      return {};
    }
  }
  std::optional<TwoPaths> found = Walk(*this, assumed, obstacles).run({edges, {}}, std::nullopt);
  if (!found) return {};
  return std::move(found->front());
}

std::optional<TwoPaths> PathFinder::find(const TwoPaths& edges, std::uint32_t fork) {
  LiteralSet assumed(diagram_.size());
  if (large()) {
    const TwoPaths paths{straight_path(edges[0]), straight_path(edges[1])};
    const auto usable = [&](bool value) {
      const LiteralSet own = paths.at(value) - paths.at(!value);
      return !own.empty() && own.front() == Literal{fork, value} &&
             !feasibility_.conflict(paths.at(value));
    };
    if (usable(false) && usable(true)) return paths;
    assumed = unavoidable(diagram_, edges[0]) & unavoidable(diagram_, edges[1]);
    if (feasibility_.conflict(assumed)) return {};
  }
  return Walk(*this, assumed, nullptr).run(edges, fork);
}

void split_around(const LiteralSet& path, std::uint32_t end, LiteralSet edges,
                  std::vector<LiteralSet>& rest) {
  for (const Literal edge : path) {
    if (edge.condition >= end) break;
    if (!edges.has(edge.opposite())) continue;
    rest.push_back(edges);
    rest.back().remove(edge);
    edges.remove(edge.opposite());
  }
}

std::vector<LiteralSet> list_paths(PathFinder& finder, LiteralSet edges, std::size_t most) {
  const auto size = static_cast<std::uint32_t>(finder.diagram().size());
  std::vector<LiteralSet> paths;
  std::vector<LiteralSet> pending{std::move(edges)};
  while (!pending.empty() && paths.size() < most && finder.afford(0)) {
    const LiteralSet part = std::move(pending.back());
    pending.pop_back();
    if (std::optional<LiteralSet> path = finder.find(part)) {
      split_around(*path, size, part, pending);
      finder.budget().spend_on_sets(2 * path->size(), size);
      paths.push_back(std::move(*path));
    }
  }
  return paths;
}

}  // namespace mcdc::advice
