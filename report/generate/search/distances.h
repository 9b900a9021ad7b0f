// What can be reached from where, and how soon.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/subject.h"

namespace mcdc::generate {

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
