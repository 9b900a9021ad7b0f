#include "passes/record.h"

#include "passes/cfg.h"
#include "passes/combine.h"
#include "passes/vectors.h"
#include "probe.h"
#include "unit.h"

namespace mcdc {
namespace {

std::vector<gimple*> probes_in(function* body) {
  std::vector<gimple*> probes;
  for_each_statement(body, [&](gimple* statement) {
    if (as_probe(statement)) probes.push_back(statement);
  });
  return probes;
}

// Most conditions are reached by one path, so their slots are constants. Only those that several
// paths reach need the path's number so far, which a register carries.
//
//   (a || b) && c      a --true--> path = 3 --+--> c --true---> slot[path + 1] = 1
//                      b --true--> path = 1 --+      --false--> slot[path] = 1
//                      b --false--> slot[0] = 1
class DecisionRecorder {
 public:
  DecisionRecorder(const notes::Decision& decision, tree vectors)
      : decision_(decision),
        vectors_(vectors),
        numbering_(decision.diagram),
        only_path_(decision.diagram.size()) {
    std::vector<bool> reached(decision.diagram.size());
    only_path_[0] = 0;
    for (std::size_t from = 0; from < decision.diagram.size(); ++from) {
      for (const bool value : {false, true}) {
        const std::int32_t to = decision.diagram[from].on(value);
        if (is_result(to)) continue;
        only_path_[to].reset();
        if (!reached[to] && only_path_[from]) {
          only_path_[to] = *only_path_[from] + numbering_.increment(from, value);
        }
        reached[to] = true;
      }
    }
  }

  // What to do once a condition has a value.
  gimple_seq step(std::uint32_t condition, bool value) {
    gimple_seq code = nullptr;
    const std::int32_t next = decision_.diagram[condition].on(value);
    const std::uint64_t increment = numbering_.increment(condition, value);
    if (is_result(next)) {
      store(code, condition, increment, nullptr);
    } else if (!only_path_[next] && (only_path_[condition] || increment != 0)) {
      tree number = path_at(code, condition, increment);
      gimple_seq_add_stmt(&code, gimple_build_assign(path(), number));
    }
    return code;
  }

  bool ends_decision(std::uint32_t condition) const {
    return is_result(decision_.diagram[condition].if_false) &&
           is_result(decision_.diagram[condition].if_true);
  }

  // The last condition's two slots are neighbours, so its value picks one without a branch.
  gimple_seq last_step(const Probe& probe) {
    gimple_seq code = nullptr;
    tree value = emit(code, NOP_EXPR, probe.value);
    if (probe.inverted) value = emit(code, BIT_XOR_EXPR, value, size_one_node);
    store(code, probe.condition, 0, value);
    return code;
  }

 private:
  tree path() {
    if (path_ == nullptr) {
      path_ = create_tmp_reg(sizetype, "mcdc_path");
      suppress_warning(path_);
    }
    return path_;
  }

  static tree emit(gimple_seq& code, tree_code operation, tree left, tree right = nullptr) {
    tree result = make_ssa_name(sizetype);
    gimple_seq_add_stmt(&code, gimple_build_assign(result, operation, left, right));
    return result;
  }

  tree path_at(gimple_seq& code, std::uint32_t condition, std::uint64_t offset) {
    if (only_path_[condition]) return size_int(*only_path_[condition] + offset);
    return emit(code, PLUS_EXPR, path(), size_int(offset));
  }

  // The slot is the path to `condition`, plus `increment`, plus the 0 or 1 in `value`, if any.
  void store(gimple_seq& code, std::uint32_t condition, std::uint64_t increment, tree value) {
    const std::uint64_t known = only_path_[condition].value_or(0) + increment;
    SlotStore store{vectors_, static_cast<std::uint32_t>(decision_.first_slot + known),
                    value == nullptr ? 1U : 2U, value};
    if (!only_path_[condition]) {
      store.count = static_cast<std::uint32_t>(numbering_.count() - known);
      store.index = value == nullptr ? path() : emit(code, PLUS_EXPR, path(), value);
    }
    const bool waits = store.index == nullptr && combines_stores();
    gimple_seq_add_stmt(&code, waits ? build_placeholder(store) : build_store(store));
  }

  const notes::Decision& decision_;
  tree vectors_;
  PathNumbering numbering_;
  std::vector<std::optional<std::uint64_t>> only_path_;  // to each condition, if it has just one
  tree path_ = nullptr;
};

// Where an arm of a branch leads, if it does no more than work out a value.
basic_block beyond_value(edge arm) {
  constexpr int kMostOperations = 2;
  basic_block block = arm->dest;
  if (!single_pred_p(block) || !single_succ_p(block)) return block;
  int operations = 0;
  for (gimple_stmt_iterator at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
       gsi_next_nondebug(&at)) {
    const gimple* statement = gsi_stmt(at);
    if (!only_computes(statement)) return block;
    if (is_gimple_assign(statement) && !gimple_assign_cast_p(statement)) ++operations;
  }
  return operations <= kMostOperations ? single_succ(block) : block;
}

// GCC makes a conditional move of such a branch, unless its arms store. The branch can cost far
// more: zlib's `m >= size ? m - size : 0` takes three times as long.
bool only_picks_value(const ProbeEdges& edges) {
  return combines_stores() && beyond_value(edges.if_false) == beyond_value(edges.if_true);
}

// Gives a probe a branch of its own, where the program has none on its value.
ProbeEdges add_branch(gimple* statement, const Probe& probe) {
  basic_block block = gimple_bb(statement);
  edge on_false = split_block(block, statement);
  gimple_stmt_iterator end = gsi_last_bb(block);
  gsi_insert_after(&end,
                   gimple_build_cond(probe.inverted ? EQ_EXPR : NE_EXPR, probe.value,
                                     boolean_false_node, NULL_TREE, NULL_TREE),
                   GSI_NEW_STMT);
  basic_block joined = on_false->dest;
  split_edge(on_false);
  on_false = single_succ_edge(block);
  on_false->flags = EDGE_FALSE_VALUE;
  edge on_true = make_edge(block, joined, EDGE_TRUE_VALUE);
  on_true->probability = on_false->probability = profile_probability::even();
  return {on_false, on_true};
}

void remove_probe(gimple* statement, tree value) {
  remove_statement(statement);
  // At -O0 nothing else would delete the comparison that only the probe used.
  if (TREE_CODE(value) != SSA_NAME || !has_zero_uses(value)) return;
  gimple* definition = SSA_NAME_DEF_STMT(value);
  if (!is_gimple_assign(definition) || SSA_NAME_VAR(value) != nullptr ||
      TREE_CODE_CLASS(gimple_assign_rhs_code(definition)) != tcc_comparison ||
      stmt_could_throw_p(cfun, definition)) {
    return;
  }
  remove_statement(definition);
}

}  // namespace

void assign_slots(function* body) {
  notes::Unit& notes = unit().notes;
  for (const gimple* statement : probes_in(body)) {
    notes::Decision& decision = notes.decisions[as_probe(statement)->decision];
    if (decision.first_slot != notes::kNone) continue;
    decision.first_slot = notes.slots;
    notes.slots += static_cast<std::uint32_t>(PathNumbering(decision.diagram).count());
  }
}

void record_vectors(function* body, tree vectors) {
  const std::vector<gimple*> probes = probes_in(body);
  if (probes.empty()) return;
  free_dominance_info(CDI_DOMINATORS);
  // By decision and scope: one inlined copy can run inside another, so each needs its own path.
  std::map<std::pair<std::uint32_t, tree>, DecisionRecorder> recorders;
  for (gimple* statement : probes) {
    const Probe probe = *as_probe(statement);
    const std::pair copy{probe.decision, gimple_block(statement)};
    DecisionRecorder& recorder =
        recorders.try_emplace(copy, unit().notes.decisions[probe.decision], vectors).first->second;
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    std::optional<ProbeEdges> edges = edges_of(statement, probe);
    if (TREE_CODE(probe.value) == INTEGER_CST) {
      const bool value = integer_zerop(probe.value) == probe.inverted;
      gsi_insert_seq_before(&at, recorder.step(probe.condition, value), GSI_SAME_STMT);
    } else if (recorder.ends_decision(probe.condition) && (!edges || only_picks_value(*edges))) {
      gsi_insert_seq_before(&at, recorder.last_step(probe), GSI_SAME_STMT);
    } else {
      if (!edges) edges = add_branch(statement, probe);
      for (const bool value : {false, true}) {
        if (gimple_seq code = recorder.step(probe.condition, value)) {
          gsi_insert_seq_on_edge(edges->on(value), code);
        }
      }
    }
    remove_probe(statement, probe.value);
  }
  gsi_commit_edge_inserts();
  // The new blocks have the highest numbers, and GCC's sets of blocks are slow to jump about in.
  compact_blocks();
  update_ssa_after_stores(body);
  free_dominance_info(CDI_DOMINATORS);
  cgraph_edge::rebuild_edges();
}

}  // namespace mcdc
