#include "export/spelling.h"

namespace mcdc::exporter {
namespace {

bool is_inside_function(tree declaration) {
  return decl_function_context(declaration) != NULL_TREE;
}

std::string spell_tag(tree type) {
  tree name = TYPE_NAME(type);
  if (name == NULL_TREE) return {};
  if (TREE_CODE(name) == TYPE_DECL) {
    const bool unnamed = DECL_NAME(name) == NULL_TREE || IDENTIFIER_ANON_P(DECL_NAME(name));
    // Of the records that the compiler declares, as the one in a va_list, none has a usable name.
    const bool is_internal =
        AGGREGATE_TYPE_P(type) && DECL_SOURCE_LOCATION(name) <= BUILTINS_LOCATION;
    if (unnamed || is_internal || is_inside_function(name)) return {};
    return spell_name(name);
  }
  if (TYPE_STUB_DECL(type) != NULL_TREE && is_inside_function(TYPE_STUB_DECL(type))) return {};
  const std::string tag = IDENTIFIER_POINTER(name);
  if (TREE_CODE(type) == RECORD_TYPE) return "struct " + tag;
  if (TREE_CODE(type) == UNION_TYPE) return "union " + tag;
  return TREE_CODE(type) == ENUMERAL_TYPE ? "enum " + tag : tag;
}

// The typedef that `type` was written with, if file scope sees it.
tree visible_typedef(tree type) {
  tree name = TYPE_NAME(type);
  if (name == NULL_TREE || TREE_CODE(name) != TYPE_DECL) return NULL_TREE;
  if (DECL_ORIGINAL_TYPE(name) == NULL_TREE || is_inside_function(name)) return NULL_TREE;
  // A class's typedefs may be private.
  if (DECL_CONTEXT(name) != NULL_TREE && TYPE_P(DECL_CONTEXT(name))) return NULL_TREE;
  return name;
}

std::string spell_function(tree type) {
  const std::string result = spell_type(TREE_TYPE(type));
  std::string list;
  for (tree item = TYPE_ARG_TYPES(type); item != NULL_TREE; item = TREE_CHAIN(item)) {
    if (item == void_list_node && !list.empty()) break;
    const std::string parameter = spell_type(TREE_VALUE(item));
    if (parameter.empty()) return {};
    list += (list.empty() ? "" : ", ") + parameter;
  }
  if (stdarg_p(type)) list += list.empty() ? "..." : ", ...";
  return result.empty() ? "" : "__typeof__(" + result + " (" + list + "))";
}

std::string spell_array(tree type, const std::string& element) {
  tree domain = TYPE_DOMAIN(type);
  tree last = domain == NULL_TREE ? NULL_TREE : TYPE_MAX_VALUE(domain);
  const std::string count = tree_fits_shwi_p(last) ? std::to_string(tree_to_shwi(last) + 1) : "";
  return element.empty() ? "" : "__typeof__(" + element + "[" + count + "])";
}

std::string spell_named(tree type) {
  tree main_variant = TYPE_MAIN_VARIANT(type);
  std::string spelling = spell_tag(main_variant);
  for (tree variant = main_variant; spelling.empty() && variant != NULL_TREE;
       variant = TYPE_NEXT_VARIANT(variant)) {
    tree name = visible_typedef(variant);
    if (name != NULL_TREE && !TYPE_READONLY(TREE_TYPE(name))) spelling = spell_name(name);
  }
  return spelling;
}

}  // namespace

bool is_cxx() { return lang_GNU_CXX(); }

std::string spell_name(tree declaration) {
  if (DECL_NAME(declaration) == NULL_TREE) return {};
  const bool is_built_in_type =
      TREE_CODE(declaration) == TYPE_DECL && DECL_SOURCE_LOCATION(declaration) <= BUILTINS_LOCATION;
  if (!is_cxx() || is_built_in_type) return IDENTIFIER_POINTER(DECL_NAME(declaration));
  std::string name = lang_hooks.decl_printable_name(declaration, 1);
  const std::string anonymous = "{anonymous}::";
  for (std::size_t at = name.find(anonymous); at != std::string::npos; at = name.find(anonymous)) {
    name.erase(at, anonymous.size());
  }
  return name;
}

std::string spell_unqualified(tree type) {
  tree name = visible_typedef(type);
  if (name != NULL_TREE && !TYPE_READONLY(strip_array_types(TREE_TYPE(name)))) {
    return spell_name(name);
  }
  switch (TREE_CODE(type)) {
    case POINTER_TYPE:
    case REFERENCE_TYPE: {
      const std::string target = spell_type(TREE_TYPE(type));
      if (target.empty()) return {};
      const std::string gap = target.back() == '*' ? "" : " ";
      return target + gap +
             (TREE_CODE(type) == POINTER_TYPE ? "*"
              : TYPE_REF_IS_RVALUE(type)      ? "&&"
                                              : "&");
    }
    case ARRAY_TYPE:
      return spell_array(type, spell_unqualified(TREE_TYPE(type)));
    case FUNCTION_TYPE:
      return spell_function(type);
    default:
      return spell_named(type);
  }
}

std::string spell_type(tree type) {
  if (TREE_CODE(type) == ARRAY_TYPE) return spell_array(type, spell_type(TREE_TYPE(type)));
  std::string spelling = spell_unqualified(type);
  if (spelling.empty() || TREE_CODE(type) == FUNCTION_TYPE) return spelling;
  const auto qualify = [&](const std::string& word) {
    spelling = spelling.back() == '*' ? spelling + word : word + " " + spelling;
  };
  if (TYPE_ATOMIC(type)) qualify("_Atomic");
  if (TYPE_VOLATILE(type)) qualify("volatile");
  if (TYPE_READONLY(type)) qualify("const");
  return spelling;
}

}  // namespace mcdc::exporter
