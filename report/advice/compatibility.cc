#include "advice/compatibility.h"

#include "advice/edges.h"

namespace mcdc::advice {
namespace {

// Beyond the steps that the first set of rivals takes. A larger set only shortens the proof.
constexpr std::size_t kStepsForRivals = 2000;

}  // namespace

Compatibility::Compatibility(const Goals& goals, PathFinder& finder)
    : goals_(goals),
      finder_(finder),
      unavoidable_(goals.demands.size()),
      with_(goals.demands.size(), LiteralSet(finder.diagram().size())),
      rivals_(finder.diagram().size()) {
  for (const Literal demand : goals.open) {
    Unavoidable& own = unavoidable_[demand.index()];
    own.edges = unavoidable(finder.diagram(), goals.demand(demand).edges);
    own.last_word = own.edges.last_word();
  }
  LiteralSet later = goals.open;
  for (const Literal demand : goals.open) {
    for (const Literal other :
         fitting(goals.demand(demand).edges, goals.demand(demand).witness, later)) {
      with_[demand.index()].add(other);
      with_[other.index()].add(demand);
    }
    later.remove(demand);
  }
  LiteralSet chosen = rivals_;
  auto steps_left = static_cast<std::int64_t>(kStepsForRivals + goals.demands.size());
  extend_rivals(chosen, goals.open, steps_left);
}

LiteralSet Compatibility::fitting(const LiteralSet& edges, const LiteralSet& witness,
                                  LiteralSet demands) const {
  LiteralSet fits(finder_.diagram().size());
  const auto admit_all_met_by = [&](const LiteralSet& path) {
    const std::size_t last_word = path.last_word();
    for (const Literal demand : demands) {
      if (path.within(goals_.demand(demand).edges, last_word)) fits.add(demand);
    }
    demands -= fits;
  };
  admit_all_met_by(witness);
  for (const Literal demand : demands) {
    demands.remove(demand);
    const Unavoidable& needed = unavoidable_[demand.index()];
    if (!needed.edges.within(edges, needed.last_word)) continue;
    if (!finder_.afford(finder_.diagram().size() / 4)) break;
    LiteralSet both = edges & goals_.demand(demand).edges;
    if (!prune(finder_.diagram(), both)) continue;
    if (const std::optional<LiteralSet> path = finder_.find(both)) {
      fits.add(demand);
      finder_.budget().spend_on_sets(demands.size() / 2, finder_.diagram().size());
      admit_all_met_by(*path);
    }
  }
  return fits;
}

// Tomita's search for a largest clique. Candidates are sorted into classes of compatible demands,
// and each class can give at most one rival. Without coupling that bound is exact.
void Compatibility::extend_rivals(LiteralSet& chosen, LiteralSet candidates,
                                  std::int64_t& steps_left) {
  const std::size_t size = chosen.size();
  if (size > rivals_.size()) rivals_ = chosen;
  struct Classed {
    Literal demand;
    std::size_t classes = 0;  // up to and including its own
  };
  std::vector<Classed> classed;
  LiteralSet unclassed = candidates;
  for (std::size_t classes = 1; !unclassed.empty(); ++classes) {
    LiteralSet joinable = unclassed;
    for (const Literal demand : joinable) {
      classed.push_back({demand, classes});
      unclassed.remove(demand);
      joinable &= with(demand);
    }
  }
  finder_.budget().spend_on_sets(classed.size(), finder_.diagram().size());
  for (; !classed.empty() && --steps_left > 0 && finder_.budget().ample(); classed.pop_back()) {
    const auto [demand, classes] = classed.back();
    if (size + classes <= rivals_.size()) return;
    chosen.add(demand);
    extend_rivals(chosen, candidates - with(demand), steps_left);
    chosen.remove(demand);
    candidates.remove(demand);
  }
}

std::size_t Compatibility::count_rivals(LiteralSet demands) const {
  std::size_t count = 0;
  for (const Literal demand : demands& rivals_) {
    ++count;
    demands -= with(demand);
  }
  for (const Literal demand : demands) {
    ++count;
    demands -= with(demand);
  }
  return count;
}

}  // namespace mcdc::advice
