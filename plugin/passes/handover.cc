#include "passes/handover.h"

#include "passes/vectors.h"

namespace mcdc {
namespace {

bool only_moves_memory(const gimple* statement) {
  return gimple_call_builtin_p(statement, BUILT_IN_MEMCPY) ||
         gimple_call_builtin_p(statement, BUILT_IN_MEMMOVE) ||
         gimple_call_builtin_p(statement, BUILT_IN_MEMSET);
}

// A call, an asm, a volatile or atomic access, or what may throw.
bool is_barrier(gimple* statement) {
  if (gimple_clobber_p(statement) || only_moves_memory(statement)) return false;
  return gimple_has_side_effects(statement) || gimple_code(statement) == GIMPLE_ASM ||
         stmt_could_throw_p(cfun, statement);
}

}  // namespace

std::vector<gimple*> trailing_stores(basic_block block) {
  std::vector<gimple*> stores;
  for (gimple_stmt_iterator at = gsi_last_bb(block); !gsi_end_p(at); gsi_prev(&at)) {
    const std::optional<SlotStore> store = as_slot_store(gsi_stmt(at));
    if (store ? store->index != nullptr : is_barrier(gsi_stmt(at))) break;
    if (store) stores.push_back(gsi_stmt(at));
  }
  return stores;
}

Handover::Handover(std::span<const basic_block> in_order) {
  for (std::size_t at = in_order.size(); at-- > 0;) {
    if (taken_from(gsi_start_bb(in_order[at]))) takers_.insert(in_order[at]);
  }
}

bool Handover::may_hand_over(gimple* statement) const {
  const std::optional<SlotStore> store = as_slot_store(statement);
  if (!store || store->index != nullptr) return false;
  gimple_stmt_iterator after = gsi_for_stmt(statement);
  gsi_next(&after);
  return taken_from(after);
}

bool Handover::taken_from(gimple_stmt_iterator at) const {
  for (; !gsi_end_p(at); gsi_next(&at)) {
    if (const std::optional<SlotStore> store = as_slot_store(gsi_stmt(at))) {
      return store->count <= kWidestTaker;
    }
    if (is_barrier(gsi_stmt(at))) return false;
  }
  for (edge out : gsi_bb(at)->succs) {
    if ((out->flags & EDGE_COMPLEX) != 0 || !single_pred_p(out->dest) || !taken_in(out->dest)) {
      return false;
    }
  }
  return EDGE_COUNT(gsi_bb(at)->succs) != 0;
}

}  // namespace mcdc
