#include "tree/keep.h"

#include "front_end.h"
#include "source/declarations.h"
#include "tree/region.h"

namespace mcdc {
namespace {

bool keeping = false;

const cl_optimization& chosen_optimization() {
  return *TREE_OPTIMIZATION(optimization_current_node);
}

bool is_parsing_user_code(tree function) {
  if (symtab->state != PARSING) return false;
  // Rust builds its trees with no current function, and has no `optimize` pragma.
  if (language() == source::Language::rust) return true;
  return function != nullptr &&
         !in_system_header_at(expansion_point_location(DECL_SOURCE_LOCATION(function)));
}

// Of a C++ variable outside any function. The end of its declaration is then sure to come next.
bool is_parsing_initialiser() {
  if (language() != source::Language::cxx || current_function_decl != nullptr ||
      symtab->state != PARSING)
    return false;
  const Region& region = unit_region();
  const source::Span last_read = region.tokens_at(input_location);
  if (last_read.empty()) return false;
  const source::Syntax& syntax = region.syntax();
  const source::Span before{declaration_around(syntax, last_read.begin).begin, last_read.begin};
  const auto lacks = [&](source::Symbol symbol) {
    return syntax.find(before, symbol) == before.end;
  };
  return !lacks(source::Symbol::assign) && lacks(source::Symbol::constant_word) &&
         lacks(source::Symbol::template_word);
}

void stop_optimising() {
  optimize = 0;
  // Or C++ would evaluate a call of a constexpr function, which at -O0 runs and records.
  flag_no_inline = 1;
}

void leave_user_code() {
  optimise_again();
  flag_no_inline = static_cast<unsigned char>(chosen_optimization().x_flag_no_inline);
}

// GCC does not fold a built-in function that the program redefines as always inline.
void disguise_constant_p(bool disguised) {
  static bool is_disguised = false;
  if (std::exchange(is_disguised, disguised) == disguised) return;
  tree builtin = builtin_decl_explicit(BUILT_IN_CONSTANT_P);
  DECL_DECLARED_INLINE_P(builtin) = DECL_DISREGARD_INLINE_LIMITS(builtin) = disguised;
  DECL_ATTRIBUTES(builtin) =
      disguised ? tree_cons(get_identifier("always_inline"), NULL_TREE, DECL_ATTRIBUTES(builtin))
                : remove_attribute("always_inline", DECL_ATTRIBUTES(builtin));
}

// Without optimisation, folding answers __builtin_constant_p with 0. So optimisation comes back at
// a call of it, and stays until the next `&&` or `||`; from there C must not fold the call.
void leave_constant_p_to_optimiser() {
  static const auto original_argument = targetm.calls.invalid_arg_for_unprototyped_fn;
  targetm.calls.invalid_arg_for_unprototyped_fn = [](const_tree types, const_tree function,
                                                     const_tree value) {
    if (function != nullptr && TREE_CODE(function) == FUNCTION_DECL &&
        fndecl_built_in_p(function, BUILT_IN_CONSTANT_P)) {
      optimise_again();
    }
    return original_argument(types, function, value);
  };
  static const auto original_operator = targetm.invalid_binary_op;
  targetm.invalid_binary_op = [](int code, const_tree left, const_tree right) {
    if (optimize != 0 && (code == TRUTH_ANDIF_EXPR || code == TRUTH_ORIF_EXPR) &&
        (is_parsing_user_code(current_function_decl) || is_parsing_initialiser())) {
      stop_optimising();
      disguise_constant_p(language() == source::Language::c);
    }
    return original_operator(code, left, right);
  };
}

}  // namespace

void keep_decisions_while_parsing(const char* plugin_name) {
  keeping = true;
  static const auto original = targetm.set_current_function;
  // Only inside functions: outside, an `optimize` pragma or attribute would capture the change.
  targetm.set_current_function = [](tree function) {
    leave_user_code();
    original(function);
    if (is_parsing_user_code(function)) stop_optimising();
  };
  leave_constant_p_to_optimiser();
  register_callback(
      plugin_name, PLUGIN_FINISH_DECL,
      [](void*, void*) {
        if (current_function_decl == nullptr) leave_user_code();
      },
      nullptr);
  if (is_parsing_user_code(nullptr)) stop_optimising();
}

void optimise_again() {
  if (!keeping) return;
  disguise_constant_p(false);
  optimize = chosen_optimization().x_optimize;
}

bool front_end_optimises() { return !keeping && chosen_optimization().x_optimize != 0; }

}  // namespace mcdc
