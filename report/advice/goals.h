// What the added vectors have to achieve. Every goal here is known to be feasible.
#pragma once

#include <cstdint>
#include <vector>

#include "advice/literal.h"

namespace mcdc::advice {

// Some vector must stay within `edges`.
struct Demand {
  LiteralSet edges;
  LiteralSet witness;  // a feasible path that does
};

struct Goals {
  // By Literal::index of the outcome. A result counts as an outcome of the first condition.
  std::vector<Demand> demands;
  LiteralSet open;  // the demands that count
  // Those of them that must be met, with their opposites, by a unique-cause pair. Their witnesses
  // are such a pair.
  LiteralSet paired;
  std::vector<LiteralSet> ran;

  const Demand& demand(Literal literal) const { return demands[literal.index()]; }
};

struct Suite {
  std::vector<LiteralSet> paths;
  bool minimal = true;
};

}  // namespace mcdc::advice
