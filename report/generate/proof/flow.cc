#include "generate/proof/flow.h"

#include <algorithm>

namespace mcdc::generate {
namespace {

std::vector<std::uint32_t> reverse_postorder(const ir::Function& function) {
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(function.blocks.size());
  struct Visiting {
    std::uint32_t block = 0;
    std::size_t next_edge = 0;
  };
  std::vector<Visiting> stack(1);
  seen[0] = true;
  while (!stack.empty()) {
    const auto [block, next_edge] = stack.back();
    const std::vector<ir::Edge>& edges = function.blocks[block].edges;
    if (next_edge == edges.size()) {
      order.push_back(block);
      stack.pop_back();
      continue;
    }
    ++stack.back().next_edge;
    const std::uint32_t next = edges[next_edge].block;
    if (!seen[next]) stack.push_back({next, 0});
    seen[next] = true;
  }
  std::reverse(order.begin(), order.end());
  return order;
}

}  // namespace

// A graph is reducible if each edge that leads back goes to a block that dominates its source,
// and then the forward edges alone give the dominators.
Flow flow_of(const ir::Function& function) {
  const std::size_t size = function.blocks.size();
  Flow flow{reverse_postorder(function), std::vector<std::uint32_t>(size), std::vector<bool>(size)};
  for (std::uint32_t at = 0; at < flow.order.size(); ++at) flow.position[flow.order[at]] = at;

  std::vector<std::uint32_t> dominator(flow.order.size(), ir::kNone);  // by position
  const auto common_dominator = [&](std::uint32_t a, std::uint32_t b) {
    while (a != b) (a > b ? a : b) = dominator[std::max(a, b)];
    return a;
  };
  for (std::uint32_t from = 0; from < flow.order.size(); ++from) {
    for (const ir::Edge& edge : function.blocks[flow.order[from]].edges) {
      const std::uint32_t to = flow.position[edge.block];
      if (to > from) {
        dominator[to] = dominator[to] == ir::kNone ? from : common_dominator(dominator[to], from);
      } else {
        flow.is_loop_head[edge.block] = true;
        flow.is_reducible = flow.is_reducible && common_dominator(from, to) == to;
      }
    }
  }
  return flow;
}

}  // namespace mcdc::generate
