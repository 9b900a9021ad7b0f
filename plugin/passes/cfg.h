// Walking and editing a function's control-flow graph.
#pragma once

#include "gcc.h"

namespace mcdc {

// In reverse post-order: but for back edges, each block comes after those that lead to it.
inline std::vector<basic_block> blocks_in_order(function* body) {
  std::vector<int> order(n_basic_blocks_for_fn(body));
  order.resize(pre_and_rev_post_order_compute_fn(body, nullptr, order.data(), false));
  std::vector<basic_block> blocks;
  blocks.reserve(order.size());
  for (const int index : order) blocks.push_back(BASIC_BLOCK_FOR_FN(body, index));
  return blocks;
}

// `visit` may remove the statement that it is given, and insert others before it.
void for_each_statement(basic_block block, const auto& visit) {
  for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at);) {
    gimple* statement = gsi_stmt(at);
    gsi_next(&at);
    visit(statement);
  }
}

void for_each_statement(function* body, const auto& visit) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) { for_each_statement(block, visit); }
}

inline void remove_statement(gimple* statement) {
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  // GCC's own loop would read all the arguments of a PHI, which has one for each `return`.
  if (tree made = gimple_vdef(statement); made != nullptr && TREE_CODE(made) == SSA_NAME) {
    const ssa_use_operand_t& uses = SSA_NAME_IMM_USE_NODE(made);
    while (uses.next != &uses) SET_USE(uses.next, gimple_vuse(statement));
  }
  unlink_stmt_vdef(statement);
  gsi_remove(&at, true);
  release_defs(statement);
}

inline void update_ssa_after_stores(function* body) {
  mark_virtual_operands_for_renaming(body);
  update_ssa(TODO_update_ssa);
}

}  // namespace mcdc
