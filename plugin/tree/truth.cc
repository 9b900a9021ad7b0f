#include "tree/truth.h"

#include "front_end.h"

namespace mcdc {
namespace {

bool is_integral(tree node) {
  return TREE_TYPE(node) != nullptr && INTEGRAL_TYPE_P(TREE_TYPE(node));
}

void collect_names(tree node, Names& names, std::unordered_set<tree>& shared) {
  if (DECL_P(node)) {
    if (DECL_NAME(node) != nullptr && name_of(node) != "this") {
      // Rust names a function with its path.
      const std::string_view name = name_of(node);
      names.push_back(name.substr(name.rfind(':') + 1));
    }
  } else if (TREE_CODE(node) == STRING_CST) {
    names.emplace_back("\"");
  } else if (TREE_CODE(node) != SAVE_EXPR || shared.insert(node).second) {
    for_each_part(node, [&](tree* part) { collect_names(*part, names, shared); });
  }
}

}  // namespace

bool is_conversion(tree node) {
  return CONVERT_EXPR_P(node) || TREE_CODE(node) == NON_LVALUE_EXPR || location_wrapper_p(node) ||
         (TREE_CODE(node) == VIEW_CONVERT_EXPR &&
          TYPE_MAIN_VARIANT(TREE_TYPE(node)) ==
              TYPE_MAIN_VARIANT(TREE_TYPE(TREE_OPERAND(node, 0))));
}

tree passed_on(tree node) {
  switch (TREE_CODE(node)) {
    case CLEANUP_POINT_EXPR:
    case SAVE_EXPR:
    case PAREN_EXPR:
    case ANNOTATE_EXPR:
      return TREE_OPERAND(node, 0);
    case COMPOUND_EXPR:
      return TREE_OPERAND(node, 1);
    case CALL_EXPR: {
      tree callee = get_callee_fndecl(node);
      const bool expects =
          callee != nullptr && call_expr_nargs(node) > 0 &&
          fndecl_built_in_p(callee, BUILT_IN_EXPECT, BUILT_IN_EXPECT_WITH_PROBABILITY);
      return expects ? CALL_EXPR_ARG(node, 0) : nullptr;
    }
    default:
      tree* wrapped = wrapped_by_front_end(node);
      return wrapped != nullptr ? *wrapped : nullptr;
  }
}

void for_each_part(tree node, const std::function<void(tree*)>& visit) {
  const auto visit_present = [&](tree& part) {
    if (part != nullptr) visit(&part);
  };
  switch (TREE_CODE(node)) {
    case STATEMENT_LIST:
      for (tree_stmt_iterator at = tsi_start(node); !tsi_end_p(at); tsi_next(&at)) {
        visit_present(*tsi_stmt_ptr(at));
      }
      return;
    case CONSTRUCTOR:
      for (unsigned index = 0; index < CONSTRUCTOR_NELTS(node); ++index) {
        visit_present(CONSTRUCTOR_ELT(node, index)->value);
      }
      return;
    case TREE_LIST:
      for (; node != nullptr; node = TREE_CHAIN(node)) visit_present(TREE_VALUE(node));
      return;
    case BIND_EXPR:
      return visit_present(BIND_EXPR_BODY(node));
    case DECL_EXPR: {
      tree declared = DECL_EXPR_DECL(node);
      const bool is_local = VAR_P(declared) && !is_global_var(declared);
      if (!is_local && TREE_CODE(declared) != TYPE_DECL) return;
      // The length of a variable-length array.
      tree type = TREE_TYPE(declared);
      if (TREE_CODE(type) == ARRAY_TYPE && TYPE_DOMAIN(type) != nullptr)
        visit_present(TYPE_MAX_VALUE(TYPE_DOMAIN(type)));
      visit_present(DECL_INITIAL(declared));
      return;
    }
    default:
      if (!EXPR_P(node)) return;
      for (int index = 0; index < TREE_OPERAND_LENGTH(node); ++index) {
        visit_present(TREE_OPERAND(node, index));
      }
  }
}

tree without_conversions(tree node) {
  for (;;) {
    tree inner = is_conversion(node) ? TREE_OPERAND(node, 0) : passed_on(node);
    if (inner == nullptr) return node;
    node = inner;
  }
}

bool is_logical(tree node) {
  while (is_integral(node)) {
    if (truth_value_p(TREE_CODE(node)) || TREE_CODE(TREE_TYPE(node)) == BOOLEAN_TYPE) return true;
    node = is_conversion(node) ? TREE_OPERAND(node, 0) : passed_on(node);
    if (node == nullptr) break;
  }
  return false;
}

bool is_zero_or_one(tree node) {
  if (is_logical(node)) return true;
  if (!is_integral(node)) return false;
  node = without_conversions(node);
  if (TREE_CODE(node) == BIT_AND_EXPR) return integer_onep(TREE_OPERAND(node, 1));
  // What C makes of `x < 0 ? 1 : 0`.
  if (TREE_CODE(node) == RSHIFT_EXPR && is_integral(node) && TYPE_UNSIGNED(TREE_TYPE(node))) {
    tree places = TREE_OPERAND(node, 1);
    return tree_fits_uhwi_p(places) && tree_to_uhwi(places) + 1 == TYPE_PRECISION(TREE_TYPE(node));
  }
  if (TREE_CODE(node) == BIT_XOR_EXPR) {
    return is_zero_or_one(TREE_OPERAND(node, 0)) &&
           (integer_onep(TREE_OPERAND(node, 1)) || is_zero_or_one(TREE_OPERAND(node, 1)));
  }
  return is_integral(node) && TYPE_UNSIGNED(TREE_TYPE(node)) &&
         TYPE_PRECISION(TREE_TYPE(node)) == 1;
}

Core core_of(tree test) {
  Core core{test};
  for (;;) {
    const tree_code code = TREE_CODE(core.node);
    tree inner = passed_on(core.node);
    if (inner == nullptr && EXPR_P(core.node) && TREE_OPERAND_LENGTH(core.node) > 0) {
      tree first = TREE_OPERAND(core.node, 0);
      const bool against_zero = (code == NE_EXPR || code == EQ_EXPR) &&
                                integer_zerop(TREE_OPERAND(core.node, 1)) && is_logical(first);
      const bool flips =
          code == BIT_XOR_EXPR && integer_onep(TREE_OPERAND(core.node, 1)) && is_zero_or_one(first);
      const bool converts =
          is_conversion(core.node) && (is_zero_or_one(first) || location_wrapper_p(core.node));
      if (code == TRUTH_NOT_EXPR || against_zero || flips || converts) inner = first;
      if (inner != nullptr) core.inverted ^= code == TRUTH_NOT_EXPR || code == EQ_EXPR || flips;
    }
    if (inner == nullptr) return core;
    core.node = inner;
  }
}

std::vector<std::string_view> mentions_in(tree node) {
  std::vector<std::string_view> mentions;
  std::unordered_set<tree> shared;
  if (node != nullptr) collect_names(node, mentions, shared);
  return mentions;
}

Names sorted_names(std::vector<std::string_view> mentions) {
  std::ranges::sort(mentions);
  mentions.erase(std::unique(mentions.begin(), mentions.end()), mentions.end());
  return mentions;
}

Names names_in(tree node) { return sorted_names(mentions_in(node)); }

std::string_view callee_name(tree node) {
  tree callee = node != nullptr ? called_function(node) : nullptr;
  return callee != nullptr ? name_of(callee) : "";
}

}  // namespace mcdc
