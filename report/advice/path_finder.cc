#include "advice/path_finder.h"

#include <algorithm>

#include "advice/edges.h"

namespace mcdc::advice {
namespace {

// Feasibility is as hard as satisfiability, so one search has a limit: about 10 ms.
constexpr double kStepsPerSearch = 1e5;
// After so many in all, a second or two, a search goes straight ahead or not at all.
constexpr double kStepsInAll = 3e7;

}  // namespace

// Depth first. A dead end is remembered with the literals to blame for it, so the walk does not
// enter it again after changing only conditions that have nothing to do with it.
class PathFinder::Walk {
 public:
  Walk(PathFinder& finder, std::vector<LiteralSet>* obstacles)
      : finder_(finder), size_(finder.diagram_.size()), path_(size_), obstacles_(obstacles) {
    const bool patient = finder.steps_ < finder.steps_in_all_;
    last_step_ = finder.steps_ + 4 * size_ + (patient ? finder.steps_per_search_ : 0);
  }

  // `edges` holds one set for a single path, or else one for each value of `fork`.
  std::optional<TwoPaths> run(const TwoPaths& edges, std::optional<std::uint32_t> fork) {
    edges_ = &edges;
    fork_ = fork;
    LiteralSet blame(size_);
    if (enter(0, 0, blame)) return std::move(found_);
    if (finder_.steps_ > last_step_) ++finder_.searches_abandoned_;
    return {};
  }

 private:
  bool enter(std::int32_t next, std::size_t side, LiteralSet& blame) {
    if (is_result(next)) {
      found_.at(side) = path_;
      return true;
    }
    if (++finder_.steps_ > last_step_) return false;
    const auto condition = static_cast<std::uint32_t>(next);
    const std::size_t place = 2 * std::size_t{condition} + side;
    if (known_dead_end(place, blame)) return false;

    LiteralSet own(size_);
    if (condition == fork_) {
      if (take({condition, false}, 0, own) && take({condition, true}, 1, own)) return true;
    } else {
      // The longer jump evaluates fewer conditions, and so masks fewer.
      const Successors& successors = finder_.diagram_[condition];
      const bool first = successors.if_true != next + 1;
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
    finder_.steps_ += dead_ends_[place].size() / 8;
    for (const LiteralSet& cause : dead_ends_[place]) {
      if (!cause.within(path_)) continue;
      blame |= cause;
      return true;
    }
    return false;
  }

  bool take(Literal edge, std::size_t side, LiteralSet& blame) {
    const bool shared = fork_ && edge.condition < *fork_;
    if (!edges_->at(side).has(edge) || (shared && !edges_->back().has(edge))) return false;
    path_.add(edge);
    const std::optional<LiteralSet> conflict = finder_.feasibility_.conflict(path_, edge.condition);
    if (conflict) {
      blame |= *conflict;
      if (obstacles_ != nullptr &&
          std::count(obstacles_->begin(), obstacles_->end(), *conflict) == 0) {
        obstacles_->push_back(*conflict);
      }
    }
    const bool arrived =
        !conflict && enter(finder_.diagram_[edge.condition].on(edge.value), side, blame);
    path_.remove(edge);
    return arrived;
  }

  PathFinder& finder_;
  std::size_t size_;
  std::uint64_t last_step_ = 0;
  const TwoPaths* edges_ = nullptr;
  std::optional<std::uint32_t> fork_;
  LiteralSet path_;
  TwoPaths found_;
  std::vector<std::vector<LiteralSet>> dead_ends_;
  std::vector<LiteralSet>* obstacles_;
};

PathFinder::PathFinder(const Diagram& diagram, Feasibility& feasibility, double effort)
    : diagram_(diagram),
      feasibility_(feasibility),
      steps_per_search_(static_cast<std::uint64_t>(kStepsPerSearch * effort)),
      // Even without coupling, each outcome takes a few walks through the diagram.
      steps_in_all_(static_cast<std::uint64_t>(kStepsInAll * effort) +
                    16 * diagram.size() * diagram.size()) {}

bool PathFinder::afford(std::uint64_t steps) {
  steps_ += steps;
  if (steps_ < steps_in_all_) return true;
  ++searches_abandoned_;
  return false;
}

std::optional<LiteralSet> PathFinder::find(const LiteralSet& edges,
                                           std::vector<LiteralSet>* obstacles) {
  std::optional<TwoPaths> found = Walk(*this, obstacles).run({edges, {}}, std::nullopt);
  if (!found) return {};
  return std::move(found->front());
}

std::optional<TwoPaths> PathFinder::find(const TwoPaths& edges, std::uint32_t fork) {
  return Walk(*this, nullptr).run(edges, fork);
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
  while (!pending.empty() && paths.size() < most) {
    const LiteralSet part = std::move(pending.back());
    pending.pop_back();
    if (std::optional<LiteralSet> path = finder.find(part)) {
      split_around(*path, size, part, pending);
      paths.push_back(std::move(*path));
    }
  }
  return paths;
}

}  // namespace mcdc::advice
