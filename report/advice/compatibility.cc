#include "advice/compatibility.h"

#include "advice/edges.h"

namespace mcdc::advice {

Compatibility::Compatibility(const Goals& goals, PathFinder& finder)
    : goals_(goals),
      finder_(finder),
      unavoidable_(goals.demands.size()),
      with_(goals.demands.size(), LiteralSet(finder.diagram().size())),
      rivals_(finder.diagram().size()) {
  for (const Literal demand : goals.open) {
    unavoidable_[demand.index()] = unavoidable(finder.diagram(), goals.demand(demand).edges);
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
  auto steps_left = static_cast<std::int64_t>(2000 + goals.demands.size());
  extend_rivals(chosen, goals.open, steps_left);
}

LiteralSet Compatibility::fitting(const LiteralSet& edges, const LiteralSet& witness,
                                  LiteralSet demands) const {
  LiteralSet fits(finder_.diagram().size());
  const auto admit_all_met_by = [&](const LiteralSet& path) {
    for (const Literal demand : demands) {
      if (path.within(goals_.demand(demand).edges)) fits.add(demand);
    }
    demands -= fits;
  };
  admit_all_met_by(witness);
  for (const Literal demand : demands) {
    demands.remove(demand);
    if (!unavoidable_[demand.index()].within(edges)) continue;
    if (!finder_.afford(finder_.diagram().size() / 4)) break;
    LiteralSet both = edges & goals_.demand(demand).edges;
    if (!prune(finder_.diagram(), both)) continue;
    if (const std::optional<LiteralSet> path = finder_.find(both)) {
      fits.add(demand);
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
  std::vector<std::pair<Literal, std::size_t>> classed;
  LiteralSet unclassed = candidates;
  for (std::size_t classes = 1; !unclassed.empty(); ++classes) {
    LiteralSet joinable = unclassed;
    for (const Literal demand : joinable) {
      classed.emplace_back(demand, classes);
      unclassed.remove(demand);
      joinable &= with(demand);
    }
  }
  for (; !classed.empty() && --steps_left > 0; classed.pop_back()) {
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
