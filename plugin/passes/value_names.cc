#include "passes/value_names.h"

namespace mcdc {
namespace {

// Names are for people, so a deeper one is not worth having.
constexpr int kDeepestName = 12;

std::string declared_name(tree declaration) {
  const std::string_view name = name_of(declaration);
  return !DECL_ARTIFICIAL(declaration) || name == "this" || name == "__closure" ? std::string(name)
                                                                                : "";
}

const gassign* temporary_definition(tree value) {
  if (TREE_CODE(value) != SSA_NAME || !variable_name(value).empty()) return nullptr;
  return dyn_cast<const gassign*>(SSA_NAME_DEF_STMT(value));
}

std::string spell_reference(tree reference, int depth);

// A pointer or an index.
std::string spell_operand(tree value, int depth) {
  if (depth > kDeepestName) return {};
  if (TREE_CODE(value) == INTEGER_CST) {
    return std::to_string(static_cast<HOST_WIDE_INT>(TREE_INT_CST_LOW(value)));
  }
  const gassign* definition = temporary_definition(value);
  if (definition == nullptr) return TREE_CODE(value) == SSA_NAME ? variable_name(value) : "";
  const tree_code code = gimple_assign_rhs_code(definition);
  tree first = gimple_assign_rhs1(definition);
  if (gimple_assign_load_p(definition)) return spell_reference(first, depth + 1);
  if (code == SSA_NAME || (CONVERT_EXPR_CODE_P(code) &&
                           TYPE_PRECISION(TREE_TYPE(first)) <= TYPE_PRECISION(TREE_TYPE(value)))) {
    return spell_operand(first, depth + 1);
  }
  if (code != PLUS_EXPR || !tree_fits_shwi_p(gimple_assign_rhs2(definition))) return {};
  const std::string base = spell_operand(first, depth + 1);
  const std::string step = std::to_string(int_cst_value(gimple_assign_rhs2(definition)));
  if (base.empty()) return {};
  return base + (step.starts_with('-') ? " - " + step.substr(1) : " + " + step);
}

std::string before_suffix(const std::string& name) {
  return name.starts_with('*') ? '(' + name + ')' : name;
}

std::string subscripted(const std::string& array, const std::string& index) {
  return array.empty() || index.empty() ? "" : before_suffix(array) + '[' + index + ']';
}

// The index that gives `offset` bytes in elements of `size`.
std::string spell_index(tree offset, HOST_WIDE_INT size, int depth) {
  if (TREE_CODE(offset) == INTEGER_CST) {
    const HOST_WIDE_INT bytes = int_cst_value(offset);
    return bytes % size == 0 ? std::to_string(bytes / size) : "";
  }
  if (size == 1) return spell_operand(offset, depth + 1);
  const gassign* scaled = temporary_definition(offset);
  if (scaled == nullptr || gimple_assign_rhs_code(scaled) != MULT_EXPR ||
      TREE_CODE(gimple_assign_rhs2(scaled)) != INTEGER_CST ||
      compare_tree_int(gimple_assign_rhs2(scaled), size) != 0) {
    return {};
  }
  return spell_operand(gimple_assign_rhs1(scaled), depth + 1);
}

std::string spell_pointee(tree reference, int depth) {
  tree pointer = TREE_OPERAND(reference, 0);
  tree offset = TREE_OPERAND(reference, 1);
  const HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(reference));
  const gassign* definition = temporary_definition(pointer);
  const tree_code code = definition == nullptr ? ERROR_MARK : gimple_assign_rhs_code(definition);
  if (integer_zerop(offset) && (code == POINTER_PLUS_EXPR || code == ADDR_EXPR)) {
    pointer = gimple_assign_rhs1(definition);
    if (code == POINTER_PLUS_EXPR) offset = gimple_assign_rhs2(definition);
  }
  // A cast makes it something else than the pointer's name would say.
  if (!types_compatible_p(TREE_TYPE(TREE_TYPE(pointer)), TREE_TYPE(reference))) return {};
  if (TREE_CODE(pointer) == ADDR_EXPR) {
    return integer_zerop(offset) ? spell_reference(TREE_OPERAND(pointer, 0), depth + 1) : "";
  }
  const std::string name = TREE_CODE(pointer) == SSA_NAME ? spell_operand(pointer, depth + 1) : "";
  if (!integer_zerop(offset)) {
    return size > 0 ? subscripted(name, spell_index(offset, size, depth)) : "";
  }
  return name.empty() || TREE_CODE(TREE_TYPE(pointer)) == REFERENCE_TYPE ? name : '*' + name;
}

std::string spell_member(tree reference, int depth) {
  std::string object = spell_reference(TREE_OPERAND(reference, 0), depth + 1);
  tree field = TREE_OPERAND(reference, 1);
  std::string name(name_of(field));
  // A base class and an anonymous union have no names of their own.
  if (object.empty() || name.empty()) return object;
  if (object == "*__closure") return name.starts_with("__") ? name.substr(2) : name;
  if (DECL_ARTIFICIAL(field)) return {};
  if (object == "*this") return name;
  return object.starts_with('*') ? before_suffix(object.substr(1)) + "->" + name
                                 : object + '.' + name;
}

std::string spell_reference(tree reference, int depth) {
  if (depth > kDeepestName) return {};
  switch (TREE_CODE(reference)) {
    case VAR_DECL:
    case PARM_DECL:
      return declared_name(reference);
    case COMPONENT_REF:
      return spell_member(reference, depth);
    case ARRAY_REF:
      return subscripted(spell_reference(TREE_OPERAND(reference, 0), depth + 1),
                         spell_operand(TREE_OPERAND(reference, 1), depth + 1));
    case MEM_REF:
      return spell_pointee(reference, depth);
    default:
      return {};
  }
}

}  // namespace

std::string variable_name(tree name) {
  tree variable = SSA_NAME_VAR(name);
  return variable == nullptr ? "" : declared_name(variable);
}

std::string reference_name(tree reference) { return spell_reference(reference, 0); }

std::string enumerator_name(tree constant, tree compared) {
  const gassign* definition = temporary_definition(compared);
  if (definition != nullptr && CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(definition))) {
    compared = gimple_assign_rhs1(definition);
  }
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(compared));
  if (TREE_CODE(type) != ENUMERAL_TYPE) return {};
  for (tree entry = TYPE_VALUES(type); entry != nullptr; entry = TREE_CHAIN(entry)) {
    tree value = TREE_VALUE(entry);
    if (TREE_CODE(value) == CONST_DECL) value = DECL_INITIAL(value);
    if (value == nullptr || TREE_CODE(value) != INTEGER_CST ||
        !tree_int_cst_equal(value, constant)) {
      continue;
    }
    const std::string name = IDENTIFIER_POINTER(TREE_PURPOSE(entry));
    tree scope = ENUM_IS_SCOPED(type) ? TYPE_IDENTIFIER(type) : nullptr;
    return scope == nullptr ? name : IDENTIFIER_POINTER(scope) + ("::" + name);
  }
  return {};
}

}  // namespace mcdc
