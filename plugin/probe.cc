#include "probe.h"

#include "notes/hash.h"
#include "unit.h"

namespace mcdc {
namespace {

tree probe_array = nullptr;
tree marked_functions = nullptr;  // a TREE_LIST

// A C++ module carries the markers of its inline functions into other units, whose numbers differ.
tree unit_stamp() {
  static const std::uint64_t stamp = mix(mix(0, main_input_filename), getpwd());
  return build_int_cstu(long_long_unsigned_type_node, stamp);
}

// `left code right`, or its opposite.
struct Test {
  tree_code code;
  tree left;
  tree right;
  bool inverted = false;
};

bool applies_one(const gimple* statement, tree_code operation) {
  return is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == operation &&
         integer_onep(gimple_assign_rhs2(statement));
}

// By its type or by the range that GCC knows, also under a hint.
bool is_zero_or_one(tree value) {
  if (TREE_CODE(value) != SSA_NAME || SSA_NAME_DEF_STMT(value) == nullptr) return false;
  const gimple* definition = SSA_NAME_DEF_STMT(value);
  if (is_expectation(definition)) return is_zero_or_one(gimple_call_arg(definition, 0));
  return ssa_name_has_boolean_range(value) || applies_one(definition, BIT_AND_EXPR) ||
         ((gimple_assign_cast_p(definition) || applies_one(definition, BIT_XOR_EXPR)) &&
          is_zero_or_one(gimple_assign_rhs1(definition)));
}

// Follows copies, widenings, negations and hints back to what is really tested.
Test underlying(Test test) {
  while ((test.code == NE_EXPR || test.code == EQ_EXPR) && integer_zerop(test.right)) {
    test.inverted ^= test.code == EQ_EXPR;
    test.code = NE_EXPR;
    if (TREE_CODE(test.left) != SSA_NAME) break;
    const gimple* definition = SSA_NAME_DEF_STMT(test.left);
    if (definition == nullptr) break;
    if (is_expectation(definition)) {
      test.left = gimple_call_arg(definition, 0);
      continue;
    }
    if (!is_gimple_assign(definition)) break;
    const tree_code code = gimple_assign_rhs_code(definition);
    tree operand = gimple_assign_rhs1(definition);
    const bool from_integer = INTEGRAL_TYPE_P(TREE_TYPE(operand));
    if (TREE_CODE_CLASS(code) == tcc_comparison) {
      test = {code, operand, gimple_assign_rhs2(definition), test.inverted};
    } else if (from_integer && (code == BIT_NOT_EXPR ? TYPE_PRECISION(TREE_TYPE(operand)) == 1
                                                     : applies_one(definition, BIT_XOR_EXPR) &&
                                                           is_zero_or_one(operand))) {
      test = {EQ_EXPR, operand, test.right, test.inverted};
    } else if (code == SSA_NAME ||
               (CONVERT_EXPR_CODE_P(code) && from_integer &&
                (TYPE_PRECISION(TREE_TYPE(operand)) <= TYPE_PRECISION(TREE_TYPE(test.left)) ||
                 is_zero_or_one(operand)))) {
      test.left = operand;
    } else {
      break;
    }
  }
  return test;
}

// Whether two tests always disagree or always agree; nothing if neither is certain.
std::optional<bool> are_opposite(const Test& first, const Test& second) {
  const bool same_right = (integer_zerop(first.right) && integer_zerop(second.right)) ||
                          operand_equal_p(first.right, second.right);
  if (!operand_equal_p(first.left, second.left) || !same_right) return {};
  const bool inverted = first.inverted != second.inverted;
  if (first.code == second.code) return inverted;
  if (first.code == invert_tree_comparison(second.code, HONOR_NANS(first.left))) return !inverted;
  return {};
}

}  // namespace

tree build_marker(std::uint32_t number, tree test, location_t location) {
  if (COMPARISON_CLASS_P(test)) {
    test = copy_node(test);
    TREE_TYPE(test) = boolean_type_node;
  } else if (TREE_TYPE(test) != boolean_type_node) {
    test = build1(NOP_EXPR, boolean_type_node, test);
  }
  return build_call_expr_internal_loc(location, IFN_LAUNDER, boolean_type_node, 3, test,
                                      build_int_cstu(long_long_unsigned_type_node, number),
                                      unit_stamp());
}

bool is_marker(const_tree node) {
  return TREE_CODE(node) == CALL_EXPR && CALL_EXPR_FN(node) == nullptr &&
         CALL_EXPR_IFN(node) == IFN_LAUNDER && call_expr_nargs(node) == 3;
}

bool is_marker(const gimple* statement) {
  return gimple_call_internal_p(statement, IFN_LAUNDER) && gimple_call_num_args(statement) == 3;
}

std::optional<std::uint32_t> marker_number(const gcall* marker) {
  if (!tree_int_cst_equal(gimple_call_arg(marker, 2), unit_stamp())) return {};
  return tree_to_uhwi(gimple_call_arg(marker, 1));
}

gassign* build_probe(std::uint32_t number, tree value) {
  tree element = build_qualified_type(boolean_type_node, TYPE_QUAL_VOLATILE);
  if (probe_array == nullptr) {
    // Local and with a size, so that no sanitizer checks an access.
    const HOST_WIDE_INT size =
        std::min<HOST_WIDE_INT>(tree_to_shwi(TYPE_MAX_VALUE(ssizetype)), 1 << 28);
    tree name = get_identifier("__mcdc_probes");
    probe_array =
        build_decl(BUILTINS_LOCATION, VAR_DECL, name, build_array_type_nelts(element, size));
    SET_DECL_ASSEMBLER_NAME(probe_array, name);
    TREE_STATIC(probe_array) = 1;  // and never defined: no probe outlives the profile pass
    DECL_ARTIFICIAL(probe_array) = 1;
    DECL_IGNORED_P(probe_array) = 1;
    TREE_THIS_VOLATILE(probe_array) = 1;
    DECL_NONALIASED(probe_array) = 1;
  }
  tree slot = build4(ARRAY_REF, element, probe_array,
                     build_int_cstu(long_long_unsigned_type_node, number), NULL_TREE, NULL_TREE);
  TREE_THIS_VOLATILE(slot) = 1;
  TREE_SIDE_EFFECTS(slot) = 1;
  TREE_THIS_NOTRAP(slot) = 1;
  gassign* probe = gimple_build_assign(slot, value);
  gimple_set_has_volatile_ops(probe, true);
  return probe;
}

std::optional<Probe> as_probe(const gimple* statement) {
  if (!is_gimple_assign(statement) || !gimple_has_volatile_ops(statement)) return {};
  // By its address, because the optimisers respell a reference.
  poly_int64 offset = 0;
  tree base = get_addr_base_and_unit_offset(gimple_assign_lhs(statement), &offset);
  if (base == nullptr || base != probe_array) return {};
  const MarkedCondition& marked =
      unit().marked_conditions[offset.to_constant() / int_size_in_bytes(boolean_type_node)];
  return Probe{unit().marked_decisions[marked.marked_decision].index, marked.condition,
               gimple_assign_rhs1(statement), marked.inverted};
}

bool only_computes(const gimple* statement) {
  return (is_gimple_assign(statement) && !gimple_vuse(statement) &&
          !gimple_could_trap_p(statement)) ||
         is_expectation(statement) || gimple_code(statement) == GIMPLE_PREDICT;
}

std::optional<ProbeEdges> edges_of(gimple* statement, const Probe& probe) {
  basic_block block = gimple_bb(statement);
  const auto* branch = safe_dyn_cast<const gcond*>(gsi_stmt(gsi_last_bb(block)));
  if (branch == nullptr) return {};
  const std::optional<bool> opposite = are_opposite(
      underlying({NE_EXPR, probe.value, boolean_false_node, probe.inverted}),
      underlying({gimple_cond_code(branch), gimple_cond_lhs(branch), gimple_cond_rhs(branch)}));
  if (!opposite) return {};
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  for (gsi_next_nondebug(&at); gsi_stmt(at) != branch; gsi_next_nondebug(&at)) {
    // In `unlikely(a < b)`, two decisions share the branch. One decision's steps keep their order.
    const std::optional<Probe> other = as_probe(gsi_stmt(at));
    if (other ? other->decision == probe.decision : !only_computes(gsi_stmt(at))) return {};
  }
  ProbeEdges edges;
  extract_true_false_edges_from_block(block, &edges.if_true, &edges.if_false);
  if (*opposite) std::swap(edges.if_true, edges.if_false);
  return edges;
}

void keep_alive(tree function) {
  marked_functions = tree_cons(NULL_TREE, function, marked_functions);
}

void register_probe_roots(const char* plugin_name) {
  static std::array<ggc_root_tab, 3> roots{{
      {&probe_array, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
      {&marked_functions, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
      LAST_GGC_ROOT_TAB,
  }};
  register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr, roots.data());
}

}  // namespace mcdc
