#include "tree/candidates.h"

#include "front_end.h"
#include "probe.h"
#include "source/declarations.h"
#include "tree-nested.h"
#include "tree/truth.h"

namespace mcdc {
namespace {

// Bounds, overflow and sanitizer checks may test the same variables as the user does.
bool is_failed_check(tree arm) {
  const std::string_view callee = arm != nullptr ? callee_name(without_conversions(arm)) : "";
  return callee.starts_with("_d_arraybounds") || callee.starts_with("__builtin___ubsan") ||
         (language() == source::Language::rust && callee == "__builtin_abort");
}

tree only_statement(tree statement) {
  return statement != nullptr && TREE_CODE(statement) == STATEMENT_LIST ? expr_single(statement)
                                                                        : statement;
}

bool joins_truth_values(tree node) {
  const tree_code code = TREE_CODE(node);
  if (code != BIT_AND_EXPR && code != BIT_IOR_EXPR && code != BIT_XOR_EXPR && code != EQ_EXPR &&
      code != NE_EXPR && code != TRUTH_AND_EXPR && code != TRUTH_OR_EXPR &&
      code != TRUTH_XOR_EXPR) {
    return false;
  }
  const auto varies = [](tree operand) {
    return is_logical(operand) && !core_of(operand).constant() && !constant_value(operand);
  };
  return is_logical(TREE_OPERAND(node, 1)) && varies(TREE_OPERAND(node, 0)) &&
         varies(TREE_OPERAND(node, 1));
}

bool is_not_logical(tree node) {
  if (TREE_TYPE(node) == nullptr) return false;
  if (TREE_CODE(node) == BIT_NOT_EXPR || TREE_CODE(node) == TRUTH_NOT_EXPR) {
    return language() == source::Language::rust && TREE_CODE(TREE_TYPE(node)) != BOOLEAN_TYPE;
  }
  if (COMPARISON_CLASS_P(node) || TREE_CODE(node) == VEC_COND_EXPR)
    return VECTOR_TYPE_P(TREE_TYPE(node));
  const std::string_view callee =
      callee_name(TREE_CODE(node) == TARGET_EXPR ? TARGET_EXPR_INITIAL(node) : node);
  if (callee == "operator&&" || callee == "operator||") return true;
  return callee.starts_with("operator") && callee != "operator<=>" &&
         !callee.starts_with("operator->") &&
         callee.find_first_of("<>=!") != std::string_view::npos && !is_logical(node) &&
         !INTEGRAL_TYPE_P(TREE_TYPE(node));
}

// Whether a node writes to its first operand or takes its address.
bool needs_lvalue(tree node) {
  switch (TREE_CODE(node)) {
    case MODIFY_EXPR:
    case INIT_EXPR:
    case TARGET_EXPR:
    case ADDR_EXPR:
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR:
      return true;
    default:
      return false;
  }
}

bool stores_operands(tree node) {
  const tree_code code = TREE_CODE(node);
  if (code == CALL_EXPR)
    return called_function(node) == nullptr || !fndecl_built_in_p(called_function(node));
  return code == MODIFY_EXPR || code == INIT_EXPR || code == DECL_EXPR || code == TARGET_EXPR ||
         code == CONSTRUCTOR;
}

// But not in the length of an array. C may give such a place to a conversion in the body, whose
// test would then be looked for in the wrong statement.
bool is_in_c_head(const source::Syntax& syntax, std::uint32_t at) {
  if (language() != source::Language::c) return false;
  for (; at != source::kOutermost; at = syntax.enclosing(at)) {
    const source::Symbol symbol = syntax.symbol(syntax.partner(at));
    if (symbol == source::Symbol::close_bracket || symbol == source::Symbol::close_brace ||
        symbol == source::Symbol::open_brace) {
      return false;
    }
  }
  return true;
}

class CandidateFinder {
  using Kind = Candidate::Kind;

 public:
  explicit CandidateFinder(const Region& region) : region_(region) {}

  Candidates run(tree function) {
    for (tree* body : bodies_of(function)) visit(body, {});
    std::ranges::sort(found_.located, {}, &source::Span::begin);
    found_.located.erase(std::unique(found_.located.begin(), found_.located.end()),
                         found_.located.end());
    std::ranges::sort(found_.joins);
    std::ranges::sort(found_.not_logical);
    return std::move(found_);
  }

 private:
  struct Context {
    source::Span caret;
    std::uint32_t copy = 0;
    bool is_lvalue = false;
    bool is_stored = false;
    bool is_wrapped = false;  // its parent only converts or negates it
  };

  void visit(tree* slot, Context context) {
    tree node = *slot;
    if (CONSTANT_CLASS_P(node) || TREE_CODE(node) == DEBUG_BEGIN_STMT || is_marker(node)) return;
    if (TREE_CODE(node) == SIZEOF_EXPR) return;  // C++ keeps the operand, which does not run
    if (TREE_CODE(node) == OMP_CLAUSE) return found_.clauses.push_back(node);
    const bool shared = TREE_CODE(node) == SAVE_EXPR || TREE_CODE(node) == TARGET_EXPR;
    if (shared && !seen_.insert(node).second) return;

    const source::Span own =
        context.copy == 0 && EXPR_HAS_LOCATION(node) ? locate(EXPR_LOCATION(node)) : source::Span{};
    if (!own.empty()) context.caret = own;
    if (!own.empty() && is_not_logical(node)) found_.not_logical.push_back(own.begin);
    if (joins_truth_values(node)) found_.joins.push_back(context.caret.begin);
    const tree* test = add_candidates({.slot = slot,
                                       .node = node,
                                       .caret = context.caret,
                                       .has_own_caret = !own.empty(),
                                       .is_stored = context.is_stored,
                                       .copy = context.copy},
                                      context);
    if (DECL_P(node)) return;
    if (own.empty() && (test != nullptr || truth_value_p(TREE_CODE(node)))) {
      if (auto mixin = mixin_around(EXPR_LOCATION(node))) found_.mixins.insert(std::move(*mixin));
    }
    const std::size_t last_added = found_.all.size() - 1;
    const bool is_selection = test != nullptr && TREE_CODE(node) == COND_EXPR;
    source::Span deepest = own;

    tree core = is_zero_or_one(node) ? core_of(node).node : node;
    const bool passes_lvalue = context.is_lvalue && TREE_CODE(node) != CALL_EXPR &&
                               TREE_CODE(node) != TARGET_EXPR &&
                               (is_zero_or_one(node) && !truth_value_p(TREE_CODE(node)));
    for_each_part(node, [&](tree* part) {
      Context inner = context;
      inner.is_wrapped = core != node && core_of(*part).node == core;
      inner.is_lvalue = passes_lvalue || TREE_CODE(node) == ASM_EXPR ||
                        TREE_CODE(node) == TREE_LIST ||
                        (needs_lvalue(node) && part == &TREE_OPERAND(node, 0));
      inner.is_stored =
          stores_operands(node) ||
          (context.is_stored && (TREE_CODE(node) == CLEANUP_POINT_EXPR || is_conversion(node)));
      if (context.copy == 0) enter_copy(node, part, inner);
      latest_caret_ = {};
      visit(part, inner);
      if (is_selection && part != test) {
        found_.all[last_added].arm_carets[part == &COND_EXPR_ELSE(node) ? 1 : 0] = latest_caret_;
      }
      if (!latest_caret_.empty()) deepest = latest_caret_;
    });
    latest_caret_ = deepest;
    if (callee_name(node) == "operator!" && !is_logical(node) && !deepest.empty())
      found_.overloaded_negations.push_back(deepest);
  }

  // Returns the test that the node holds, if any.
  const tree* add_candidates(Candidate candidate, const Context& context) {
    tree node = candidate.node;
    const bool is_value = is_zero_or_one(node) && !needs_lvalue(node) &&
                          (!context.is_lvalue || truth_value_p(TREE_CODE(node)));
    if (is_value && (((VAR_P(node) || TREE_CODE(node) == PARM_DECL) && !context.is_wrapped) ||
                     (EXPR_P(node) && TREE_CODE(node) != BIND_EXPR))) {
      found_.all.push_back(candidate);
    }
    tree* test = classify(candidate);
    if (candidate.kind == Kind::extremum) found_.all.push_back(candidate);
    if (test == nullptr || *test == nullptr) return nullptr;
    candidate.slot = test;
    const bool is_check =
        candidate.kind == Kind::selection &&
        (is_failed_check(COND_EXPR_THEN(node)) || is_failed_check(COND_EXPR_ELSE(node)));
    if (is_check) return nullptr;
    found_.all.push_back(candidate);
    return test;
  }

  // C++ gives every node of a copied default the location of the place that uses it.
  void enter_copy(tree node, const tree* part, Context& context) {
    const location_t original = default_for(node, part);
    if (original == UNKNOWN_LOCATION || !has_one_location(*part)) return;
    const source::Syntax& syntax = region_.syntax();
    source::Span whole = region_.tokens_at(original);
    if (whole.empty()) return;
    whole = list_item_around(syntax, whole.begin);
    found_.located.push_back(whole);
    context.caret = whole;
    context.copy = ++copies_;
  }

  // What the user wrote has its operators and its operands at different places.
  static bool has_one_location(tree root) {
    std::set<location_t> locations;
    const std::function<void(tree*)> collect = [&](tree* part) {
      if (TREE_CONSTANT(*part)) return;  // shared, not copied
      if (EXPR_HAS_LOCATION(*part)) locations.insert(get_pure_location(EXPR_LOCATION(*part)));
      if (locations.size() < 2) for_each_part(*part, collect);
    };
    collect(&root);
    return locations.size() < 2;
  }

  source::Span locate(location_t location) {
    location = get_pure_location(location);
    if (location != last_location_) {
      last_location_ = location;
      last_caret_ = region_.tokens_at(location);
      if (!last_caret_.empty() && is_in_c_head(region_.syntax(), last_caret_.end - 1))
        last_caret_ = {};
      if (!last_caret_.empty()) found_.located.push_back(last_caret_);
    }
    return last_caret_;
  }

  // Sets the kind, and returns the test if the node has one.
  static tree* classify(Candidate& candidate) {
    tree node = candidate.node;
    if (tree* test = test_of_statement(node)) {
      candidate.kind = is_loop_statement(node) ? Kind::loop_test : Kind::if_test;
      candidate.tests_last = TREE_CODE(node) == DO_STMT;
      return candidate.kind == Kind::loop_test ? moved_test(candidate, test) : test;
    }
    switch (TREE_CODE(node)) {
      case EXIT_EXPR:
        candidate.kind = Kind::loop_test;
        candidate.leaves_loop = true;
        return &EXIT_EXPR_COND(node);
      case COND_EXPR:
        candidate.kind = Kind::selection;
        return VECTOR_TYPE_P(TREE_TYPE(COND_EXPR_COND(node))) ? nullptr : &COND_EXPR_COND(node);
      case BIT_AND_EXPR:
        if (!integer_pow2p(TREE_OPERAND(node, 1))) return nullptr;
        [[fallthrough]];
      case MIN_EXPR:
      case MAX_EXPR:
      case ABS_EXPR:
      case ABSU_EXPR:
        candidate.kind = Kind::extremum;
        return nullptr;
      default:
        return nullptr;
    }
  }

  // C++ turns a loop whose test declares a variable or awaits into `while (true) { ...;
  // if (!test) break; ... }`.
  static tree* moved_test(Candidate& loop, tree* test) {
    if (*test == nullptr || *test != boolean_true_node) return test;
    tree* moved = nullptr;
    const std::function<void(tree*)> search = [&](tree* part) {
      if (moved != nullptr || is_loop_statement(*part)) return;
      tree* inner = test_of_statement(*part);
      if (inner == nullptr) return for_each_part(*part, search);
      loop.leaves_loop = is_break(only_statement(TREE_OPERAND(*part, 1)));
      const bool breaks = loop.leaves_loop || is_break(only_statement(TREE_OPERAND(*part, 2)));
      moved = breaks ? inner : test;
    };
    for_each_part(loop.node, search);
    return moved != nullptr ? moved : test;
  }

  const Region& region_;
  Candidates found_;
  std::unordered_set<tree> seen_;
  std::uint32_t copies_ = 0;
  source::Span latest_caret_;  // the last within the tree just visited
  location_t last_location_ = UNKNOWN_LOCATION;
  source::Span last_caret_;
};

}  // namespace

bool Candidates::has_tree(source::Span span) const {
  const auto after = std::ranges::lower_bound(located, span.end, {}, &source::Span::begin);
  return after != located.begin() && (after - 1)->overlaps(span);
}

Candidates find_candidates(const Region& region, tree function) {
  return CandidateFinder(region).run(function);
}

std::vector<tree*> bodies_of(tree function) {
  std::vector<tree*> bodies;
  if (DECL_SAVED_TREE(function) != nullptr) bodies.push_back(&DECL_SAVED_TREE(function));
  if (tree resumed = unannounced_coroutine_body(function))
    bodies.push_back(&DECL_SAVED_TREE(resumed));
  cgraph_node* node = language() == source::Language::c ? cgraph_node::get(function) : nullptr;
  for (node = node != nullptr ? first_nested_function(node) : nullptr; node != nullptr;
       node = next_nested_function(node)) {
    for (tree* body : bodies_of(node->decl)) bodies.push_back(body);
  }
  return bodies;
}

}  // namespace mcdc
