// Finds feasible paths within given edges, without listing the paths of the diagram.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "advice/feasibility.h"
#include "advice/literal.h"
#include "notes/diagram.h"

namespace mcdc::advice {

// Indexed by the value of the condition at which the two part.
using TwoPaths = std::array<LiteralSet, 2>;

class PathFinder {
 public:
  PathFinder(const Diagram& diagram, Feasibility& feasibility);

  const Diagram& diagram() const { return diagram_; }
  Budget& budget() const { return feasibility_.budget(); }

  // The conflicts that stood in the way are added to `obstacles`, as often as they did.
  std::optional<LiteralSet> find(const LiteralSet& edges,
                                 std::vector<LiteralSet>* obstacles = nullptr);

  // Two paths, each within its edges, that are the same up to `fork` and differ there. If both
  // leave that condition unmasked they are a unique-cause pair, and every such pair has this form.
  std::optional<TwoPaths> find(const TwoPaths& edges, std::uint32_t fork);

  // Finding nothing is a proof only if this did not grow meanwhile.
  std::uint64_t searches_abandoned() const { return searches_abandoned_; }
  std::uint64_t steps() const { return steps_; }

  // Counts other work against the decision's budget. False, and a search abandoned, unless that is
  // still ample.
  bool afford(std::uint64_t steps);

 private:
  class Walk;

  bool large() const;
  LiteralSet straight_path(const LiteralSet& edges) const;

  const Diagram& diagram_;
  Feasibility& feasibility_;
  std::uint64_t steps_per_search_;
  std::uint64_t steps_ = 0;
  std::uint64_t searches_abandoned_ = 0;
};

// Splits what `edges` allows, less the paths that begin as `path` does before condition `end`, into
// sets that share no path, and adds those to `rest`. Searching these in turn lists all beginnings.
void split_around(const LiteralSet& path, std::uint32_t end, LiteralSet edges,
                  std::vector<LiteralSet>& rest);

// The feasible paths within `edges`, but no more than `most`, and only while the budget is ample.
// Those that begin alike are neighbours.
std::vector<LiteralSet> list_paths(PathFinder& finder, LiteralSet edges, std::size_t most);

}  // namespace mcdc::advice
