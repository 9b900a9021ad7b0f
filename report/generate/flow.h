// The shape of the control flow: the order of blocks, loops, and what can be reached from where.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/subject.h"

namespace mcdc::generate {

struct Flow {
  std::vector<std::uint32_t> order;     // reverse postorder, of the blocks that the entry reaches
  std::vector<std::uint32_t> position;  // of each block in that
  std::vector<bool> is_loop_head;
  bool is_reducible = true;  // every loop is entered at its head alone
};

Flow flow_of(const ir::Function& function);

// Across calls. A function may return to any of its callers.
class Distances {
 public:
  static constexpr std::uint32_t kNever = 0xffffffff;

  explicit Distances(const Subject& subject);

  // For each block, the fewest branches between it and one of `targets`.
  std::vector<std::uint32_t> to(const std::vector<BlockId>& targets) const;

 private:
  struct Arrival {
    BlockId from = 0;
    bool is_branch = false;
  };

  std::vector<std::vector<Arrival>> arrivals_;
};

}  // namespace mcdc::generate
