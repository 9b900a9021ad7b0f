#include "passes/record.h"

#include "probe.h"
#include "unit.h"

namespace mcdc {
namespace {

// Not the variable itself, which GCC may collect once its last store is optimised away.
std::optional<unsigned> vectors_uid;

std::vector<gimple*> probes_in(function* body) {
  std::vector<gimple*> probes;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      if (as_probe(gsi_stmt(at))) probes.push_back(gsi_stmt(at));
    }
  }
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
      store(code, path_at(code, condition, decision_.first_slot + increment));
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
    tree base = path_at(code, probe.condition, decision_.first_slot + (probe.inverted ? 1 : 0));
    tree value = emit(code, NOP_EXPR, probe.value);
    store(code, emit(code, probe.inverted ? MINUS_EXPR : PLUS_EXPR, base, value));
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

  void store(gimple_seq& code, tree slot) const {
    tree byte = build_qualified_type(unsigned_char_type_node, TYPE_QUAL_VOLATILE);
    tree bytes = build2(MEM_REF, build_array_type_nelts(byte, unit().notes.slots),
                        build_fold_addr_expr(vectors_), build_int_cst(build_pointer_type(byte), 0));
    tree element = as_slot(build4(ARRAY_REF, byte, bytes, slot, NULL_TREE, NULL_TREE));
    gimple_seq_add_stmt(&code,
                        gimple_build_assign(element, build_one_cst(unsigned_char_type_node)));
  }

  const notes::Decision& decision_;
  tree vectors_;
  PathNumbering numbering_;
  std::vector<std::optional<std::uint64_t>> only_path_;  // to each condition, if it has just one
  tree path_ = nullptr;
};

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
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  unlink_stmt_vdef(statement);
  gsi_remove(&at, true);
  release_defs(statement);
  // At -O0 nothing else would delete the comparison that only the probe used.
  if (TREE_CODE(value) != SSA_NAME || !has_zero_uses(value)) return;
  gimple* definition = SSA_NAME_DEF_STMT(value);
  if (!is_gimple_assign(definition) || SSA_NAME_VAR(value) != nullptr ||
      TREE_CODE_CLASS(gimple_assign_rhs_code(definition)) != tcc_comparison ||
      stmt_could_throw_p(cfun, definition)) {
    return;
  }
  at = gsi_for_stmt(definition);
  gsi_remove(&at, true);
  release_defs(definition);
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

tree allocate_vectors(std::uint32_t checksum) {
  // Counters belong to a function, and the user's may be discarded in favour of another copy.
  tree owner = build_fn_decl("__mcdc_vectors", build_function_type_list(void_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME(owner, DECL_NAME(owner));
  TREE_PUBLIC(owner) = 0;
  DECL_EXTERNAL(owner) = 0;
  DECL_RESULT(owner) = build_decl(UNKNOWN_LOCATION, RESULT_DECL, NULL_TREE, void_type_node);
  push_struct_function(owner, true);
  current_function_decl = owner;

  const std::uint32_t counter_bytes = unit().notes.counter_bytes;
  coverage_counter_alloc(GCOV_COUNTER_IOR,
                         (unit().notes.slots + counter_bytes - 1) / counter_bytes);
  tree vectors = TREE_OPERAND(tree_coverage_counter_ref(GCOV_COUNTER_IOR, 0), 0);
  cfun->funcdef_no = static_cast<int>(notes::kVectorsIdent - 1);
  const int by_number = std::exchange(param_profile_func_internal_id, 1);
  // It asks whether writing the .gcno failed, and a closed file counts as failed.
  if (kProfilePassClosesNotes) gcov_open(HOST_BIT_BUCKET, 1);
  coverage_end_function(0, checksum);
  if (kProfilePassClosesNotes) gcov_close();
  param_profile_func_internal_id = by_number;
  pop_cfun();
  vectors_uid = DECL_UID(vectors);
  return vectors;
}

bool is_vectors(const_tree node) { return VAR_P(node) && DECL_UID(node) == vectors_uid; }

tree as_slot(tree reference) {
  TREE_THIS_VOLATILE(reference) = 1;
  TREE_SIDE_EFFECTS(reference) = 1;
  TREE_THIS_NOTRAP(reference) = 1;
  return reference;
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
    } else if (!edges && recorder.ends_decision(probe.condition)) {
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
  mark_virtual_operands_for_renaming(body);
  update_ssa(TODO_update_ssa);
  free_dominance_info(CDI_DOMINATORS);
  cgraph_edge::rebuild_edges();
}

}  // namespace mcdc
