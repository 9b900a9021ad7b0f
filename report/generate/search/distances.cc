#include "generate/search/distances.h"

#include <deque>

namespace mcdc::generate {

Distances::Distances(const Subject& subject) : arrivals_(subject.block_count()) {
  std::vector<std::vector<BlockId>> leaving(subject.program().functions.size());
  for (const std::uint32_t index : subject.reachable()) {
    const BlockId first = subject.first_block(index);
    BlockId id = first;
    for (const ir::Block& block : subject.function(index).blocks) {
      for (const ir::Edge& edge : block.edges) {
        arrivals_[first + edge.block].push_back({id, block.edges.size() > 1});
      }
      ++id;
    }
    subject.for_each(ir::Op::leave, index,
                     [&](const ir::Instruction&, BlockId last) { leaving[index].push_back(last); });
  }
  for (const std::uint32_t index : subject.reachable()) {
    subject.for_each(ir::Op::call, index, [&](const ir::Instruction& call, BlockId caller) {
      for (const std::uint32_t callee : subject.callees(subject.function(index), call)) {
        arrivals_[subject.first_block(callee)].push_back({caller, true});
        for (const BlockId last : leaving[callee]) arrivals_[caller].push_back({last, true});
      }
    });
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
