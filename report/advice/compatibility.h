// Which demands one vector can meet together, and what that says about the size of any suite.
#pragma once

#include <cstddef>
#include <vector>

#include "advice/goals.h"
#include "advice/path_finder.h"

namespace mcdc::advice {

class Compatibility {
 public:
  Compatibility(const Goals& goals, PathFinder& finder);

  // Those of `demands` that a path within `edges` can meet. `witness` is a feasible such path.
  LiteralSet fitting(const LiteralSet& edges, const LiteralSet& witness, LiteralSet demands) const;

  // The open demands that can share a vector with this one, itself included.
  const LiteralSet& with(Literal demand) const { return with_[demand.index()]; }

  // A large set of open demands that need a vector each: the largest, unless that is hard to find.
  const LiteralSet& rivals() const { return rivals_; }

  // At least so many vectors are needed for `demands`.
  std::size_t count_rivals(LiteralSet demands) const;

 private:
  struct Unavoidable {
    LiteralSet edges;
    std::size_t last_word = 0;
  };

  void extend_rivals(LiteralSet& chosen, LiteralSet candidates, std::int64_t& steps_left);

  const Goals& goals_;
  PathFinder& finder_;
  std::vector<Unavoidable> unavoidable_;  // by Literal::index, like `with_`
  std::vector<LiteralSet> with_;
  LiteralSet rivals_;
};

}  // namespace mcdc::advice
