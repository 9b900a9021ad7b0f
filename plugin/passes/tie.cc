#include "passes/tie.h"

#include "passes/cfg.h"
#include "probe.h"
#include "unit.h"

namespace mcdc {
namespace {

// gcov keeps a bit for each condition in one counter, and skips larger decisions.
std::size_t most_gcov_conditions() { return TYPE_PRECISION(get_gcov_type()); }

notes::GcovCondition condition_ending(basic_block block) {
  for (gimple_stmt_iterator at = gsi_last_bb(block); !gsi_end_p(at); gsi_prev(&at)) {
    const std::optional<Probe> probe = as_probe(gsi_stmt(at));
    if (!probe) continue;
    if (const std::optional<ProbeEdges> edges = edges_of(gsi_stmt(at), *probe)) {
      return {probe->decision, probe->condition, (edges->if_true->flags & EDGE_TRUE_VALUE) == 0};
    }
    break;
  }
  return {};
}

}  // namespace

void tie_to_gcov(function* body) {
  if (body->cond_uids == nullptr) return;
  // gcov numbers a decision's conditions in topological order.
  std::unordered_map<unsigned, std::vector<basic_block>> by_uid;
  for (basic_block block : blocks_in_order(body)) {
    auto* branch = safe_dyn_cast<gcond*>(gsi_stmt(gsi_last_bb(block)));
    const unsigned* uid = branch != nullptr ? body->cond_uids->get(branch) : nullptr;
    if (uid != nullptr && *uid != 0) by_uid[*uid].push_back(block);
  }
  std::unordered_map<basic_block, const std::vector<basic_block>*> starting_at;
  for (const auto& [uid, blocks] : by_uid) {
    if (blocks.size() <= most_gcov_conditions()) starting_at[blocks.front()] = &blocks;
  }

  // The profile pass splits blocks and renumbers them, but keeps their order.
  notes::GcovFunction tied;
  bool any_is_ours = false;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) {
    const auto group = starting_at.find(block);
    if (group == starting_at.end()) continue;
    std::vector<notes::GcovCondition>& conditions = tied.decisions.emplace_back();
    for (basic_block member : *group->second) {
      conditions.push_back(condition_ending(member));
      any_is_ours = any_is_ours || conditions.back().decision != notes::kNone;
    }
  }
  if (!any_is_ours) return;
  tied.symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(body->decl));
  unit().notes.gcov_functions.push_back(std::move(tied));
}

}  // namespace mcdc
