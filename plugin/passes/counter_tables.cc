#include "passes/counter_tables.h"

#include "gcc.h"
#include "notes/notes.h"

namespace mcdc {
namespace {

// Places in libgcov's gcov_info {version, next, stamp, checksum, ...} and gcov_fn_info {key, ident,
// lineno_checksum, cfg_checksum, ...}. GCC gives their fields no names.
constexpr unsigned kIdentField = 1;
constexpr unsigned kChecksumField = 3;

bool is_named(const_tree type, const char* wanted) {
  const_tree name = TYPE_IDENTIFIER(type);
  return name != nullptr && id_equal(name, wanted);
}

// A unit's record, a function's, or the list of those.
bool is_counter_table(const_tree variable) {
  const_tree type = TREE_TYPE(variable);
  if (TREE_CODE(type) == ARRAY_TYPE && POINTER_TYPE_P(TREE_TYPE(type))) {
    type = TREE_TYPE(TREE_TYPE(type));
  }
  return is_named(type, "__gcov_info") || is_named(type, "__gcov_fn_info");
}

tree& field_of(tree record, unsigned index) {
  return CONSTRUCTOR_ELT(DECL_INITIAL(record), index)->value;
}

// The records of the unit and of its vectors, each with the checksum that GCC gave it.
std::vector<std::pair<tree, std::uint32_t>> records_with_checksum() {
  std::vector<std::pair<tree, std::uint32_t>> records;
  varpool_node* node = nullptr;
  FOR_EACH_DEFINED_VARIABLE(node) {
    const_tree type = TREE_TYPE(node->decl);
    if (is_named(type, "__gcov_info") ||
        (is_named(type, "__gcov_fn_info") &&
         TREE_INT_CST_LOW(field_of(node->decl, kIdentField)) == notes::kVectorsIdent)) {
      records.emplace_back(node->decl, TREE_INT_CST_LOW(field_of(node->decl, kChecksumField)));
    }
  }
  gcc_assert(records.size() == 2);
  return records;
}

}  // namespace

void change_data_checksum(std::uint32_t checksum) {
  static const std::vector<std::pair<tree, std::uint32_t>> records = records_with_checksum();
  for (const auto& [record, original] : records) {
    // The unit's covers all its functions, and is what makes libgcov discard an old .gcda.
    const bool of_unit = is_named(TREE_TYPE(record), "__gcov_info");
    tree& field = field_of(record, kChecksumField);
    field =
        build_int_cstu(TREE_TYPE(field), of_unit ? crc32_unsigned(original, checksum) : checksum);
  }
}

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
