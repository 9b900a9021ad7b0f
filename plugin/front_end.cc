#include "front_end.h"

// Each front end is a program of its own, and lacks the others' symbols.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern cpp_reader* parse_in __attribute__((weak));
extern const char* pch_file __attribute__((weak));
extern tree lookup_name(tree) __attribute__((weak));
extern tree lookup_qualified_name(tree, tree, LOOK_want, bool) __attribute__((weak));
extern tree maybe_constant_value(tree, tree, mce_value) __attribute__((weak));
extern tree cp_fully_fold(tree) __attribute__((weak));
extern void clear_fold_cache() __attribute__((weak));
extern tree coro_get_actor_function(tree) __attribute__((weak));
extern bool decl_constant_var_p(tree) __attribute__((weak));
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace mcdc {

std::optional<source::Language> language() {
  static const auto only = []() -> std::optional<source::Language> {
    if (lang_GNU_CXX()) return source::Language::cxx;
    if (lang_GNU_C()) return source::Language::c;
    if (std::string_view(lang_hooks.name) == "GNU D") return source::Language::d;
    if (std::string_view(lang_hooks.name) == "GNU Rust") return source::Language::rust;
    return {};
  }();
  return only;
}

cpp_reader* preprocessor() { return &parse_in != nullptr ? parse_in : nullptr; }

bool only_preprocesses() { return preprocessor() != nullptr && flag_preprocess_only != 0; }

bool writes_precompiled_header() { return preprocessor() != nullptr && pch_file != nullptr; }

bool initialises_variables(tree function) {
  return name_of(function).starts_with("__static_initialization") ||
         name_of(function) == "__tls_init";
}

bool is_glue_of_lambda(tree function) {
  tree owner = DECL_CONTEXT(function);
  return language() == source::Language::cxx && owner != nullptr && LAMBDA_TYPE_P(owner) &&
         (DECL_CONV_FN_P(function) || name_of(function) == "_FUN");
}

std::optional<FileLine> mixin_around(location_t location) {
  if (language() != source::Language::d || location <= BUILTINS_LOCATION) return {};
  const char* const file = LOCATION_FILE(location);
  const std::string_view name = file != nullptr ? file : "";  // FILE-mixin-LINE
  constexpr std::string_view kMixin = "-mixin-";
  const std::size_t at = name.find(kMixin, name.rfind(".d"));
  if (at == std::string_view::npos) return {};
  FileLine line{std::string(name.substr(0, at))};
  std::from_chars(name.data() + at + kMixin.size(), name.data() + name.size(), line.number);
  return line;
}

bool is_keyword(std::string_view word) {
  // Both front ends mark them with this flag.
  return TREE_LANG_FLAG_0(get_identifier_with_length(word.data(), word.size()));
}

tree look_up_name(std::string_view name) {
  if (preprocessor() == nullptr) return nullptr;
  tree found = lookup_name(get_identifier_with_length(name.data(), name.size()));
  return found == error_mark_node ? nullptr : found;
}

tree look_up_member(tree owner, std::string_view name) {
  if (owner == nullptr || language() != source::Language::cxx) return nullptr;
  if (TREE_CODE(owner) == TYPE_DECL || DECL_CLASS_TEMPLATE_P(owner)) owner = TREE_TYPE(owner);
  const bool has_members = TREE_CODE(owner) == NAMESPACE_DECL ||
                           ((RECORD_OR_UNION_TYPE_P(owner) || TREE_CODE(owner) == ENUMERAL_TYPE) &&
                            COMPLETE_TYPE_P(owner));
  if (!has_members) return nullptr;
  tree found = lookup_qualified_name(owner, get_identifier_with_length(name.data(), name.size()),
                                     LOOK_want::NORMAL, false);
  return found == error_mark_node ? nullptr : found;
}

bool is_compile_time_variable(tree variable) {
  return language() == source::Language::cxx && decl_constant_var_p(variable);
}

bool is_known_only_at_run_time(tree named, bool is_called) {
  named = OVL_FIRST(MAYBE_BASELINK_FUNCTIONS(named));
  named = STRIP_TEMPLATE(named);
  if (TREE_CODE(named) == FUNCTION_DECL)
    return is_called && !DECL_DECLARED_CONSTEXPR_P(named) && !fndecl_built_in_p(named);
  return TREE_CODE(named) == FIELD_DECL ||
         (VAR_P(named) && !TYPE_READONLY(strip_array_types(TREE_TYPE(named))) &&
          !DECL_DECLARED_CONSTEXPR_P(named));
}

std::vector<tree> template_parameters(tree function) {
  std::vector<tree> parameters;
  if (language() != source::Language::cxx) return parameters;
  for (; function != nullptr; function = decl_function_context(function)) {
    if (DECL_LANG_SPECIFIC(function) == nullptr) continue;
    tree info = DECL_LANG_SPECIFIC(function)->u.min.template_info;
    if (info == nullptr || TREE_CODE(info) != TEMPLATE_INFO) continue;
    tree pattern = TI_TEMPLATE(info);
    while (TREE_CODE(pattern) == TEMPLATE_DECL) {
      for (tree level = DECL_TEMPLATE_PARMS(pattern); level != nullptr; level = TREE_CHAIN(level)) {
        for (int index = 0; index < TREE_VEC_LENGTH(TREE_VALUE(level)); ++index) {
          tree parameter = TREE_VALUE(TREE_VEC_ELT(TREE_VALUE(level), index));
          // One that stands for a value is a PARM_DECL, whose CONST_DECL the body names.
          if (TREE_CODE(parameter) == PARM_DECL)
            parameter = TEMPLATE_PARM_DECL(DECL_INITIAL(parameter));
          if (DECL_P(parameter)) parameters.push_back(parameter);
        }
      }
      info =
          DECL_LANG_SPECIFIC(pattern) ? DECL_LANG_SPECIFIC(pattern)->u.min.template_info : nullptr;
      if (info == nullptr) break;
      pattern = TI_TEMPLATE(info);
    }
  }
  return parameters;
}

std::optional<ConstantTest> constant_value(tree test) {
  if (language() != source::Language::cxx) return {};
  tree value = maybe_constant_value(test, NULL_TREE, mce_false);
  STRIP_ANY_LOCATION_WRAPPER(value);
  if (TREE_CODE(value) == INTEGER_CST) return ConstantTest{!integer_zerop(value), true};
  value = cp_fully_fold(test);
  while (TREE_CODE(value) == COMPOUND_EXPR) value = TREE_OPERAND(value, 1);
  if (TREE_CODE(value) == INTEGER_CST) return ConstantTest{!integer_zerop(value), false};
  return {};
}

tree fully_folded(tree node) {
  return language() == source::Language::cxx ? cp_fully_fold(node) : node;
}

tree called_function(tree node) {
  if (TREE_CODE(node) == CALL_EXPR) return get_callee_fndecl(node);
  tree callee = TREE_CODE(node) == AGGR_INIT_EXPR ? AGGR_INIT_EXPR_FN(node) : nullptr;
  const bool direct = callee != nullptr && TREE_CODE(callee) == ADDR_EXPR &&
                      TREE_CODE(TREE_OPERAND(callee, 0)) == FUNCTION_DECL;
  return direct ? TREE_OPERAND(callee, 0) : nullptr;
}

location_t default_for(tree node, const tree* part) {
  if (language() != source::Language::cxx || !EXPR_P(*part)) return UNKNOWN_LOCATION;
  const auto of_member = [](tree member) {
    const bool has_default =
        member != nullptr && TREE_CODE(member) == FIELD_DECL && DECL_INITIAL(member) != nullptr;
    return has_default ? DECL_SOURCE_LOCATION(member) : UNKNOWN_LOCATION;
  };
  if (TREE_CODE(node) == CONSTRUCTOR) {
    const auto* element = reinterpret_cast<const constructor_elt*>(
        reinterpret_cast<const char*>(part) - offsetof(constructor_elt, value));
    return of_member(element->index);
  }
  if (TREE_CODE(node) == INIT_EXPR || TREE_CODE(node) == MODIFY_EXPR) {
    tree target = TREE_OPERAND(node, 0);
    const bool initialises =
        TREE_CODE(node) == INIT_EXPR || (DECL_LANG_SPECIFIC(current_function_decl) &&
                                         DECL_CXX_CONSTRUCTOR_P(current_function_decl));
    return initialises && part == &TREE_OPERAND(node, 1) && TREE_CODE(target) == COMPONENT_REF
               ? of_member(TREE_OPERAND(target, 1))
               : UNKNOWN_LOCATION;
  }
  if (TREE_CODE(node) != CALL_EXPR && TREE_CODE(node) != AGGR_INIT_EXPR) return UNKNOWN_LOCATION;
  // Both have three operands before their arguments, and a virtual call has the type too.
  tree callee = TREE_OPERAND(node, 1);
  std::ptrdiff_t argument = part - &TREE_OPERAND(node, 0) - 3;
  if (callee == nullptr || argument < 0 || !POINTER_TYPE_P(TREE_TYPE(callee)))
    return UNKNOWN_LOCATION;
  tree direct = called_function(node);
  tree parameter =
      TYPE_ARG_TYPES(direct != nullptr ? TREE_TYPE(direct) : TREE_TYPE(TREE_TYPE(callee)));
  for (; parameter != nullptr && argument > 0; --argument) parameter = TREE_CHAIN(parameter);
  tree given = parameter != nullptr ? TREE_PURPOSE(parameter) : nullptr;
  while (given != nullptr && EXPR_P(given) && !EXPR_HAS_LOCATION(given) &&
         TREE_OPERAND_LENGTH(given) == 1) {
    given = TREE_OPERAND(given, 0);
  }
  return given != nullptr ? EXPR_LOCATION(given) : UNKNOWN_LOCATION;
}

tree unannounced_coroutine_body(tree function) {
  const bool is_coroutine = kCoroutineBodiesAreUnannounced && language() == source::Language::cxx &&
                            DECL_LANG_SPECIFIC(function) != nullptr && DECL_COROUTINE_P(function);
  tree body = is_coroutine ? coro_get_actor_function(function) : nullptr;
  return body != nullptr && body != function && DECL_SAVED_TREE(body) != nullptr ? body : nullptr;
}

void forget_folded_trees() {
  if (language() == source::Language::cxx) clear_fold_cache();
}

tree* test_of_statement(tree statement) {
  const tree_code code = TREE_CODE(statement);
  if (code == FOR_STMT) return &FOR_COND(statement);
  const bool tests_first_operand = code == IF_STMT || code == WHILE_STMT || code == DO_STMT;
  return tests_first_operand ? &TREE_OPERAND(statement, 0) : nullptr;
}

bool is_loop_statement(tree statement) {
  return test_of_statement(statement) != nullptr && TREE_CODE(statement) != IF_STMT;
}

bool is_break(tree statement) { return statement != nullptr && TREE_CODE(statement) == BREAK_STMT; }

tree* wrapped_by_front_end(tree node) {
  if (TREE_CODE(node) == MUST_NOT_THROW_EXPR) return &TREE_OPERAND(node, 0);
  return TREE_CODE(node) == C_MAYBE_CONST_EXPR ? &C_MAYBE_CONST_EXPR_EXPR(node) : nullptr;
}

}  // namespace mcdc
