#include "passes/recover.h"

#include "passes/cfg.h"
#include "probe.h"
#include "unit.h"

namespace mcdc {
namespace {

struct Marker {
  gcall* call = nullptr;
  std::uint32_t number = 0;
  MarkedCondition marked;
  gcond* branch = nullptr;  // if the marker's value is tested at once

  // The value of the shown text along an edge out of the marker's block.
  std::optional<bool> value_along(edge out) const {
    if (branch == nullptr) return {};
    const bool taken = (out->flags & EDGE_TRUE_VALUE) != 0;
    return (taken == (gimple_cond_code(branch) == NE_EXPR)) != marked.inverted;
  }
};

gcond* branch_on(gcall* call) {
  gimple_stmt_iterator at = gsi_for_stmt(call);
  gsi_next_nondebug(&at);
  auto* branch = safe_dyn_cast<gcond*>(gsi_stmt(at));
  const bool tests_it =
      branch != nullptr && gimple_cond_lhs(branch) == gimple_call_lhs(call) &&
      integer_zerop(gimple_cond_rhs(branch)) &&
      (gimple_cond_code(branch) == NE_EXPR || gimple_cond_code(branch) == EQ_EXPR);
  return tests_it ? branch : nullptr;
}

// Walks back from a condition to the conditions that lead to it, and compares those edges of the
// CFG with the diagram that the source gave.
//
//   a && (b || c)      [a] --true--> [call] --> [b] --false--> [c]
//
// Returns the reason if the decision cannot be recorded.
const char* check_arrivals(const Diagram& diagram, const Marker& to,
                           const std::unordered_map<basic_block, const Marker*>& marker_in,
                           bool needs_path) {
  std::map<std::uint32_t, std::array<bool, 2>> arrives;
  std::unordered_set<basic_block> seen;
  for (std::vector<basic_block> pending{gimple_bb(to.call)}; !pending.empty();) {
    basic_block block = pending.back();
    pending.pop_back();
    if (block == ENTRY_BLOCK_PTR_FOR_FN(cfun)) {
      return needs_path ? "a coroutine or setjmp can resume in the middle of it" : nullptr;
    }
    for (edge in : *block->preds) {
      const auto from = marker_in.find(in->src);
      if (from == marker_in.end()) {
        if (seen.insert(in->src).second) pending.push_back(in->src);
      } else if (const std::optional<bool> value = from->second->value_along(in)) {
        arrives[from->second->marked.condition][*value] = true;
      }
    }
  }
  // A result that the compiler stores and tests again adds edges, but never takes the right one.
  for (const auto& [from, on] : arrives) {
    const auto target = static_cast<std::int32_t>(to.marked.condition);
    for (const bool value : {false, true}) {
      if (diagram[from].on(value) == target && !on[value]) {
        return "the compiled code does not branch as the source does";
      }
    }
  }
  return nullptr;
}

const char* check_diagram(const Diagram& diagram, const std::vector<Marker>& markers) {
  if (diagram.size() == 1) return nullptr;
  std::unordered_map<basic_block, const Marker*> marker_in;
  for (const Marker& marker : markers) marker_in[gimple_bb(marker.call)] = &marker;
  // With one path to each condition there is no path number to lose.
  const bool needs_path = PathNumbering(diagram).count() > diagram.size() + 1;
  for (const Marker& marker : markers) {
    if (marker.marked.condition == 0) continue;
    if (const char* reason = check_arrivals(diagram, marker, marker_in, needs_path)) return reason;
  }
  return nullptr;
}

// Leaves the branch as it would be without the plugin: `if (a < b)`.
void replace_marker(const Marker& marker, bool probe, tree scope) {
  gimple_stmt_iterator at = gsi_for_stmt(marker.call);
  tree value = gimple_call_arg(marker.call, 0);
  tree result = gimple_call_lhs(marker.call);

  gimple_stmt_iterator before = at;
  gsi_prev_nondebug(&before);
  const auto* computed = safe_dyn_cast<gassign*>(gsi_stmt(before));
  if (probe) {
    gassign* store = build_probe(marker.number, value);
    gimple_set_block(store, scope);
    gsi_insert_before(&at, store, GSI_SAME_STMT);
  }

  if (marker.branch != nullptr && TREE_CODE(result) == SSA_NAME) {
    gimple_cond_set_lhs(marker.branch, value);
    if (computed != nullptr && gimple_assign_lhs(computed) == value &&
        gimple_cond_code(marker.branch) == NE_EXPR &&
        TREE_CODE_CLASS(gimple_assign_rhs_code(computed)) == tcc_comparison &&
        gimple_assign_rhs1(computed) != value && gimple_assign_rhs2(computed) != value &&
        !stmt_could_throw_p(cfun, const_cast<gassign*>(computed))) {
      gimple_cond_set_condition(marker.branch, gimple_assign_rhs_code(computed),
                                unshare_expr(gimple_assign_rhs1(computed)),
                                unshare_expr(gimple_assign_rhs2(computed)));
    }
    gsi_remove(&at, true);
    release_ssa_name(result);
  } else if (result != nullptr) {
    gassign* copy = gimple_build_assign(result, value);
    gimple_set_location(copy, gimple_location(marker.call));
    gsi_replace(&at, copy, true);
  } else {
    gsi_remove(&at, true);
  }
}

void refuse(MarkedDecision& marked, notes::Unmeasured::Kind kind, const char* reason) {
  marked.refused = true;
  marked.instead.kind = kind;
  marked.instead.reason = reason;
  unit().notes.unmeasured.push_back(marked.instead);
}

// Whether any other function gets a CFG depends on the level: only -O0 keeps an unused static one,
// and only the optimiser looks into those that a virtual call might reach.
bool is_unused_inline(tree function) {
  return DECL_DECLARED_INLINE_P(function) && !TREE_USED(function) && !DECL_VIRTUAL_P(function);
}

void accept(MarkedDecision& marked) {
  if (marked.index != notes::kNone) return;
  marked.index = static_cast<std::uint32_t>(unit().notes.decisions.size());
  unit().notes.decisions.push_back(marked.decision);
}

}  // namespace

void recover_decisions(function* body) {
  unit().functions_with_cfg.insert(DECL_UID(DECL_ORIGIN(body->decl)));
  std::map<std::uint32_t, std::vector<Marker>> by_decision;
  for_each_statement(body, [&](gimple* statement) {
    if (!is_marker(statement)) return;
    auto* call = as_a<gcall*>(statement);
    if (const std::optional<std::uint32_t> number = marker_number(call)) {
      const MarkedCondition& marked = unit().marked_conditions[*number];
      by_decision[marked.marked_decision].push_back({call, *number, marked, branch_on(call)});
    }
  });
  for (const auto& [index, markers] : by_decision) {
    MarkedDecision& marked = unit().marked_decisions[index];
    const char* reason = check_diagram(marked.decision.diagram, markers);
    if (reason == nullptr) {
      accept(marked);
    } else if (!marked.refused) {
      refuse(marked, notes::Unmeasured::Kind::unmatched, reason);
    }
    // Inlining gives each copy a scope of its own, by which the recorder tells them apart.
    tree scope = gimple_block(markers.front().call);
    for (Marker marker : markers) {
      marker.branch = branch_on(marker.call);
      replace_marker(marker, reason == nullptr, scope);
    }
  }
  // Callers must not drop a call that records.
  if (!by_decision.empty()) {
    TREE_READONLY(body->decl) = 0;
    DECL_PURE_P(body->decl) = 0;
  }
}

void list_unrecovered_decisions() {
  for (MarkedDecision& marked : unit().marked_decisions) {
    if (marked.index != notes::kNone || marked.refused) continue;
    if (unit().functions_with_cfg.contains(DECL_UID(marked.function))) {
      refuse(marked, notes::Unmeasured::Kind::not_compiled, "the compiler removed this code");
    } else if (is_unused_inline(marked.function)) {
      refuse(marked, notes::Unmeasured::Kind::not_compiled,
             "nothing in its unit calls its function, so the compiler made no code for it");
    } else {
      accept(marked);  // at another level it would have code that never ran
    }
  }
}

}  // namespace mcdc
