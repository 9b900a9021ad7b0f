#include "passes/joins.h"

#include "passes/cfg.h"
#include "passes/handover.h"
#include "passes/vectors.h"

namespace mcdc {
namespace {

// In GCC's estimate of instructions. On Lua, twice as much saves hardly another store.
constexpr int kLargestCopy = 16;

bool is_plain_join(basic_block block) {
  return EDGE_COUNT(block->preds) > 1 && !bb_has_abnormal_pred(block) && !bb_has_eh_pred(block);
}

std::vector<gimple*> stores_along(edge in) {
  if (in->src == ENTRY_BLOCK_PTR_FOR_FN(cfun) || !single_succ_p(in->src)) return {};
  return trailing_stores(in->src);
}

void sink_into(basic_block join, const Handover& handover) {
  std::map<std::uint32_t, std::map<unsigned, gimple*>> by_slot_and_way;
  std::size_t stores = 0;
  for (edge in : join->preds) {
    for (gimple* statement : stores_along(in)) {
      by_slot_and_way[as_slot_store(statement)->first][in->dest_idx] = statement;
      ++stores;
    }
  }
  const std::size_t ways = EDGE_COUNT(join->preds);
  std::erase_if(by_slot_and_way, [&](const auto& slot) { return slot.second.size() != ways; });
  // A way that keeps another store would pay for two.
  if (!handover.taken_in(join) && stores != by_slot_and_way.size() * ways) return;
  for (const auto& [slot, by_way] : by_slot_and_way) {
    gimple_stmt_iterator start = gsi_after_labels(join);
    gsi_insert_before(&start, build_store(*as_slot_store(by_way.begin()->second)), GSI_SAME_STMT);
    for (const auto& [way, statement] : by_way) remove_statement(statement);
  }
}

// The code from a block that takes over stores up to those that must be made: a tree of blocks.
class Stretch {
 public:
  Stretch(basic_block start, const Handover& handover) { add(start, handover); }

  bool is_short() const { return size_ <= kLargestCopy; }

  // What follows the last stores is not copied.
  void cut_off_rest() const {
    for (const auto& [block, store] : last_stores_) split_block(block, store);
  }

  void copy_for(edge in) const {
    const bool is_leaf = std::ranges::count(last_stores_, in->dest, &LastStore::first) != 0;
    basic_block copy = duplicate_block(in->dest, in, in->src);
    flush_pending_stmts(in);
    add_phi_args_after_copy(&copy, 1, nullptr);
    if (is_leaf) return;
    for (edge out : copy->succs) copy_for(out);
  }

 private:
  using LastStore = std::pair<basic_block, gimple*>;

  void add(basic_block block, const Handover& handover) {
    if (!can_duplicate_block_p(block)) size_ = kLargestCopy + 1;
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      if (!is_short()) return;
      gimple* statement = gsi_stmt(at);
      if (!as_slot_store(statement)) {
        size_ += estimate_num_insns(statement, &eni_size_weights);
      } else if (!handover.may_hand_over(statement)) {
        ++size_;
        last_stores_.emplace_back(block, statement);
        return;
      }
    }
    for (edge out : block->succs) {
      if (is_short()) add(out->dest, handover);
    }
  }

  int size_ = 0;
  std::vector<LastStore> last_stores_;
};

// Returns whether it changed anything.
bool separate(basic_block join, const Handover& handover) {
  std::vector<edge> with_stores;
  for (edge in : join->preds) {
    // A copy of a loop's start would be a second way into the loop.
    if ((in->flags & EDGE_DFS_BACK) != 0) return false;
    if (!stores_along(in).empty()) with_stores.push_back(in);
  }
  if (with_stores.size() == EDGE_COUNT(join->preds)) with_stores.pop_back();  // keeps the original
  if (with_stores.empty()) return false;
  const Stretch stretch(join, handover);
  if (!stretch.is_short()) return false;
  stretch.cut_off_rest();
  for (edge in : with_stores) stretch.copy_for(in);
  return true;
}

}  // namespace

void sink_common_stores(function* body) {
  const std::vector<basic_block> blocks = blocks_in_order(body);
  const Handover handover(blocks);
  for (basic_block block : blocks) {
    if (is_plain_join(block)) sink_into(block, handover);
  }
}

void separate_short_joins(function* body) {
  const std::vector<basic_block> blocks = blocks_in_order(body);
  const Handover handover(blocks);
  free_dominance_info(CDI_DOMINATORS);
  mark_dfs_back_edges(body);
  initialize_original_copy_tables();
  bool changed = false;
  for (basic_block block : blocks) {
    if (is_plain_join(block) && handover.taken_in(block) && optimize_bb_for_speed_p(block)) {
      changed |= separate(block, handover);
    }
  }
  free_original_copy_tables();
  if (changed) loops_state_set(LOOPS_NEED_FIXUP);
}

}  // namespace mcdc
