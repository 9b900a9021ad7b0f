// The && and || structure that a diagram stands for.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "notes/diagram.h"

namespace mcdc {

// Negations are pushed down to the conditions: `!(a && !b)` is `!a || b`.
struct Formula {
  struct Node {
    enum class Kind : std::uint8_t { condition, conjunction, disjunction };

    Kind kind = Kind::condition;
    bool negated = false;    // conditions only
    std::uint32_t left = 0;  // operands: indices of earlier nodes
    std::uint32_t right = 0;
    std::uint32_t first = 0;  // it spans the conditions first..last
    std::uint32_t last = 0;
  };

  // Node i is condition i; the operators follow, each after its operands. Chains lean left.
  std::vector<Node> nodes;

  const Node& root() const { return nodes.back(); }
};

// Nothing if no expression of &&, || and ! has this diagram. Every diagram in a Report has one.
std::optional<Formula> reduce(const Diagram& diagram);

}  // namespace mcdc
