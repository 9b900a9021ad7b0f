#include "tree/candidates.h"

#include "front_end.h"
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

class CandidateFinder {
  using Kind = Candidate::Kind;

 public:
  explicit CandidateFinder(const Region& region) : region_(region) {}

  Candidates run(tree function) {
    for (tree* body : bodies_of(function)) visit(body, {}, false);
    std::ranges::sort(found_.located, {}, &source::Span::begin);
    found_.located.erase(std::unique(found_.located.begin(), found_.located.end()),
                         found_.located.end());
    std::ranges::sort(found_.joins);
    return std::move(found_);
  }

 private:
  void visit(tree* slot, source::Span caret, bool is_test) {
    tree node = *slot;
    if (DECL_P(node) || CONSTANT_CLASS_P(node) || TREE_CODE(node) == DEBUG_BEGIN_STMT) {
      if (DECL_P(node) && !is_test && is_logical(node)) {
        found_.all.push_back({Kind::value, slot, node, caret});
      }
      return;
    }
    const bool shared = TREE_CODE(node) == SAVE_EXPR || TREE_CODE(node) == TARGET_EXPR;
    if (shared && !seen_.insert(node).second) return;

    const source::Span own = EXPR_HAS_LOCATION(node) ? locate(EXPR_LOCATION(node)) : source::Span{};
    if (!own.empty()) caret = own;
    Candidate candidate{Kind::value, slot, node, caret, !own.empty()};
    tree* test = classify(candidate);
    const bool is_check =
        candidate.kind == Kind::selection &&
        (is_failed_check(TREE_OPERAND(node, 1)) || is_failed_check(TREE_OPERAND(node, 2)));
    if (test != nullptr && *test != nullptr) {
      candidate.slot = test;
      if (!is_check) found_.all.push_back(candidate);
    } else if (candidate.kind == Kind::extremum ||
               (!is_test && EXPR_P(node) && is_zero_or_one(node))) {
      found_.all.push_back(candidate);
    }
    if (joins_truth_values(node)) found_.joins.push_back(caret.begin);

    // What only converts or negates a test is part of that test, and no value of its own.
    tree core = is_test ? core_of(node).node : nullptr;
    const bool wraps = is_test && core != node;
    for_each_part(node, [&](tree* part) {
      const bool part_is_test = part == test || (wraps && core_of(*part).node == core);
      visit(part, caret, part_is_test);
    });
  }

  source::Span locate(location_t location) {
    location = get_pure_location(location);
    if (location != last_location_) {
      last_location_ = location;
      last_caret_ = region_.tokens_at(location);
      if (!last_caret_.empty()) found_.located.push_back(last_caret_);
    }
    return last_caret_;
  }

  // Sets the kind, and returns the test if the node has one.
  static tree* classify(Candidate& candidate) {
    tree node = candidate.node;
    if (tree* test = test_of_statement(node)) {
      candidate.kind = is_loop_statement(node) ? Kind::loop_test : Kind::if_test;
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
  location_t last_location_ = UNKNOWN_LOCATION;
  source::Span last_caret_;
};

}  // namespace

Candidates find_candidates(const Region& region, tree function) {
  return CandidateFinder(region).run(function);
}

std::vector<tree*> bodies_of(tree function) {
  std::vector<tree*> bodies;
  if (DECL_SAVED_TREE(function) != nullptr) bodies.push_back(&DECL_SAVED_TREE(function));
  cgraph_node* node = language() == source::Language::c ? cgraph_node::get(function) : nullptr;
  for (node = node != nullptr ? first_nested_function(node) : nullptr; node != nullptr;
       node = next_nested_function(node)) {
    for (tree* body : bodies_of(node->decl)) bodies.push_back(body);
  }
  return bodies;
}

}  // namespace mcdc
