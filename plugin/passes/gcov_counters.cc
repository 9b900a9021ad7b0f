#include "passes/gcov_counters.h"

#include "passes/cfg.h"

namespace mcdc {
namespace {

bool is_counter(tree reference) {
  if (TREE_CODE(reference) != ARRAY_REF) return false;
  tree array = TREE_OPERAND(reference, 0);
  return VAR_P(array) && name_of(array).starts_with("__gcov");
}

bool is_bitwise(const gimple* statement) {
  if (!is_gimple_assign(statement)) return false;
  const tree_code code = gimple_assign_rhs_code(statement);
  return code == BIT_NOT_EXPR || code == BIT_AND_EXPR || code == BIT_IOR_EXPR;
}

// With -fprofile-update=atomic.
bool ors_into_counter(const gimple* statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
  if (callee == nullptr ||
      !fndecl_built_in_p(callee, BUILT_IN_ATOMIC_FETCH_OR_4, BUILT_IN_ATOMIC_FETCH_OR_8)) {
    return false;
  }
  tree address = gimple_call_arg(statement, 0);
  return TREE_CODE(address) == ADDR_EXPR && is_counter(TREE_OPERAND(address, 0));
}

// The constant or the operand that a bitwise step comes to, if any.
tree outcome_of(const gimple* step) {
  const tree_code code = gimple_assign_rhs_code(step);
  tree left = gimple_assign_rhs1(step);
  if (code == BIT_NOT_EXPR) {
    return TREE_CODE(left) == INTEGER_CST ? const_unop(code, TREE_TYPE(left), left) : nullptr;
  }
  tree right = gimple_assign_rhs2(step);
  if (TREE_CODE(right) != INTEGER_CST) std::swap(left, right);
  if (TREE_CODE(right) != INTEGER_CST) return nullptr;
  if (integer_zerop(right)) return code == BIT_IOR_EXPR ? left : right;
  if (integer_all_onesp(right)) return code == BIT_IOR_EXPR ? right : left;
  return TREE_CODE(left) == INTEGER_CST ? int_const_binop(code, left, right) : nullptr;
}

// Works back from the updates of counters, and so meets none of the user's statements.
class CounterFolder {
 public:
  explicit CounterFolder(function* body) : folded_(vec_safe_length(SSANAMES(body))) {}

  void fold_if_update(gimple* statement) {
    if (gimple_assign_single_p(statement) && is_counter(gimple_assign_lhs(statement))) {
      fold_store(statement);
    } else if (ors_into_counter(statement)) {
      fold_operands(statement);
      if (integer_zerop(gimple_call_arg(statement, 1))) remove_statement(statement);
    }
  }

  void remove_unused_steps() {
    if (steps_.empty()) return;
    for (; !steps_.empty(); steps_.pop_back()) {
      gimple* step = steps_.back();
      if (!has_zero_uses(gimple_get_lhs(step))) continue;
      if (gimple_code(step) == GIMPLE_PHI) {
        gimple_stmt_iterator at = gsi_for_stmt(step);
        remove_phi_node(&at, true);
      } else {
        remove_statement(step);
      }
    }
    cgraph_edge::rebuild_edges();
  }

 private:
  void fold_store(gimple* store) {
    tree value = gimple_assign_rhs1(store);
    if (TREE_CODE(value) != SSA_NAME || !is_bitwise(SSA_NAME_DEF_STMT(value))) return;
    fold_operands(store);
    value = gimple_assign_rhs1(store);
    const gimple* load = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    if (load != nullptr && gimple_assign_load_p(load) && gimple_vuse(load) == gimple_vuse(store) &&
        operand_equal_p(gimple_assign_rhs1(load), gimple_assign_lhs(store))) {
      remove_statement(store);
    }
  }

  void fold_operands(gimple* statement) {
    ssa_op_iter operands;
    use_operand_p use = nullptr;
    FOR_EACH_PHI_OR_STMT_USE(use, statement, operands, SSA_OP_USE) {
      SET_USE(use, fold(USE_FROM_PTR(use)));
    }
    update_stmt(statement);
  }

  // The recursion is no deeper than a few steps for each of a decision's 64 conditions.
  tree fold(tree value) {
    if (TREE_CODE(value) != SSA_NAME || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value)) return value;
    tree& known = folded_[SSA_NAME_VERSION(value)];
    if (known != nullptr) return known;
    known = value;
    gimple* step = SSA_NAME_DEF_STMT(value);
    auto* merge = dyn_cast<gphi*>(step);
    if (merge != nullptr || is_bitwise(step)) {
      fold_operands(step);
      tree outcome = merge != nullptr ? degenerate_phi_result(merge) : outcome_of(step);
      if (outcome != nullptr && may_propagate_copy(value, outcome)) known = outcome;
    } else if (!gimple_assign_load_p(step)) {
      return value;
    }
    steps_.push_back(step);
    return known;
  }

  std::vector<tree> folded_;    // by SSA version; null if not met yet
  std::vector<gimple*> steps_;  // each after those that it uses
};

}  // namespace

void fold_condition_counters(function* body) {
  CounterFolder folder(body);
  for_each_statement(body, [&](gimple* statement) { folder.fold_if_update(statement); });
  folder.remove_unused_steps();
}

}  // namespace mcdc
