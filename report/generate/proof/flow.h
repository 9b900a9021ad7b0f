// The order of a function's blocks, and its loops.
#pragma once

#include <cstdint>
#include <vector>

#include "export/program.h"

namespace mcdc::generate {

struct Flow {
  std::vector<std::uint32_t> order;     // reverse postorder, of the blocks that the entry reaches
  std::vector<std::uint32_t> position;  // of each block in that
  std::vector<bool> is_loop_head;
  bool is_reducible = true;  // every loop is entered at its head alone
};

Flow flow_of(const ir::Function& function);

}  // namespace mcdc::generate
