#include "passes/vectors.h"

#include "unit.h"

namespace mcdc {
namespace {

// Not the variable itself, which GCC may collect once its last store is optimised away.
std::optional<unsigned> vectors_uid;

bool is_vectors(const_tree node) {
  return node != nullptr && VAR_P(node) && DECL_UID(node) == vectors_uid;
}

tree slot_type() { return build_qualified_type(unsigned_char_type_node, TYPE_QUAL_VOLATILE); }

tree object_at(tree type, tree address, HOST_WIDE_INT offset) {
  return build2(MEM_REF, type, address, build_int_cst(build_pointer_type(slot_type()), offset));
}

tree volatile_and_safe(tree reference) {
  TREE_THIS_VOLATILE(reference) = 1;
  TREE_SIDE_EFFECTS(reference) = 1;
  TREE_THIS_NOTRAP(reference) = 1;
  return reference;
}

}  // namespace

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

tree slot_at(tree address, HOST_WIDE_INT offset) {
  return volatile_and_safe(object_at(slot_type(), address, offset));
}

gassign* build_store(const SlotStore& store) {
  tree address = build_fold_addr_expr(store.vectors);
  tree one = build_one_cst(unsigned_char_type_node);
  if (store.index == nullptr) return gimple_build_assign(slot_at(address, store.first), one);
  tree slots = object_at(build_array_type_nelts(slot_type(), store.count), address, store.first);
  tree slot = build4(ARRAY_REF, slot_type(), slots, store.index, NULL_TREE, NULL_TREE);
  return gimple_build_assign(volatile_and_safe(slot), one);
}

gassign* build_placeholder(const SlotStore& store) {
  tree nothing = build_array_type_nelts(slot_type(), 0);
  tree place = object_at(nothing, build_fold_addr_expr(store.vectors), store.first);
  return gimple_build_assign(volatile_and_safe(place), build_constructor(nothing, nullptr));
}

std::optional<SlotStore> as_slot_store(const gimple* statement) {
  if (!is_gimple_assign(statement) || !gimple_has_volatile_ops(statement)) return {};
  SlotStore store;
  tree place = gimple_assign_lhs(statement);
  if (TREE_CODE(place) == ARRAY_REF && TREE_CODE(TREE_OPERAND(place, 1)) == SSA_NAME) {
    store.index = TREE_OPERAND(place, 1);
    place = TREE_OPERAND(place, 0);
    store.count = static_cast<std::uint32_t>(int_size_in_bytes(TREE_TYPE(place)));
  }
  poly_int64 offset = 0;
  store.vectors = get_addr_base_and_unit_offset(place, &offset);
  if (!is_vectors(store.vectors)) return {};
  store.first = static_cast<std::uint32_t>(offset.to_constant());
  return store;
}

}  // namespace mcdc
