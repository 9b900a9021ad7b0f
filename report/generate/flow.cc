#include "generate/flow.h"

#include <algorithm>
#include <deque>

namespace mcdc::generate {
namespace {

std::vector<std::uint32_t> reverse_postorder(const ir::Function& function) {
  std::vector<std::uint32_t> order;
  std::vector<bool> seen(function.blocks.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> stack = {{0, 0}};
  seen[0] = true;
  while (!stack.empty()) {
    const auto [block, next_edge] = stack.back();
    const std::vector<ir::Edge>& edges = function.blocks[block].edges;
    if (next_edge == edges.size()) {
      order.push_back(block);
      stack.pop_back();
      continue;
    }
    ++stack.back().second;
    const std::uint32_t next = edges[next_edge].block;
    if (!seen[next]) stack.emplace_back(next, 0);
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

Distances::Distances(const Subject& subject) : arrivals_(subject.block_count()) {
  std::vector<std::vector<BlockId>> leaving(subject.program().functions.size());
  std::vector<std::pair<std::uint32_t, BlockId>> calls;
  for (const std::uint32_t index : subject.reachable()) {
    const ir::Function& function = subject.function(index);
    const BlockId first = subject.first_block(index);
    BlockId id = first;
    for (const ir::Block& block : function.blocks) {
      for (const ir::Edge& edge : block.edges) {
        arrivals_[first + edge.block].push_back({id, block.edges.size() > 1});
      }
      for (const ir::Instruction& instruction : block.instructions) {
        if (instruction.op == ir::Op::leave) leaving[index].push_back(id);
        for (const std::uint32_t callee : subject.callees(function, instruction)) {
          calls.emplace_back(callee, id);
        }
      }
      ++id;
    }
  }
  for (const auto& [callee, caller] : calls) {
    arrivals_[subject.first_block(callee)].push_back({caller, true});
    for (const BlockId last : leaving[callee]) arrivals_[caller].push_back({last, true});
  }
}

std::vector<std::uint32_t> Distances::to(const std::vector<BlockId>& targets) const {
  std::vector<std::uint32_t> distances(arrivals_.size(), kNever);
  std::deque<BlockId> pending(targets.begin(), targets.end());
  for (const BlockId target : targets) distances[target] = 0;
  while (!pending.empty()) {
    const BlockId block = pending.front();
    pending.pop_front();
    for (const Arrival& arrival : arrivals_[block]) {
      const std::uint32_t distance = distances[block] + (arrival.is_branch ? 1 : 0);
      if (distance >= distances[arrival.from]) continue;
      distances[arrival.from] = distance;
      pending.insert(arrival.is_branch ? pending.end() : pending.begin(), arrival.from);
    }
  }
  return distances;
}

}  // namespace mcdc::generate
