#include "passes/counter_tables.h"

#include "gcc.h"

namespace mcdc {
namespace {

// A unit's record, a function's, or the list of those.
bool is_counter_table(const_tree variable) {
  const_tree type = TREE_TYPE(variable);
  if (TREE_CODE(type) == ARRAY_TYPE && POINTER_TYPE_P(TREE_TYPE(type))) {
    type = TREE_TYPE(TREE_TYPE(type));
  }
  const_tree name = TYPE_IDENTIFIER(type);
  return name != nullptr && (id_equal(name, "__gcov_info") || id_equal(name, "__gcov_fn_info"));
}

}  // namespace

void keep_tables_out_of_ram() {
  // Without this option, libgcov links the units' records into a list at start-up.
  if (profile_info_section == nullptr) return;
  varpool_node* node = nullptr;
  FOR_EACH_DEFINED_VARIABLE(node) {
    if (!is_counter_table(node->decl)) continue;
    TREE_READONLY(node->decl) = 1;
    // x86 would pad it for vector loads.
    SET_DECL_ALIGN(node->decl, TYPE_ALIGN(TREE_TYPE(node->decl)));
    DECL_USER_ALIGN(node->decl) = 1;
  }
}

}  // namespace mcdc
