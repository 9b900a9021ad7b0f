#include "tree/arms.h"

#include "front_end.h"
#include "tree/equivalence.h"
#include "tree/truth.h"

namespace mcdc {
namespace {

// In tokens. Each `?:` of a chain has all later ones in its last arm, too many names to compare.
constexpr std::uint32_t kLongArms = 2000;

std::array<Names, 2> names_in_arms(const Candidate& compiled) {
  return {names_in(COND_EXPR_THEN(compiled.node)), names_in(COND_EXPR_ELSE(compiled.node))};
}

}  // namespace

std::optional<bool> has_swapped_arms(const source::Syntax& syntax,
                                     const source::WrittenDecision& selection,
                                     const Candidate& compiled) {
  // `a ?: b` repeats its test as the first arm.
  if (selection.then_arm().empty()) return {};
  std::array<bool, 2> votes{};
  for (const std::size_t arm : {0, 1}) {
    const source::Span caret = compiled.arm_carets[arm];
    if (!caret.empty() && selection.then_arm().contains(caret)) votes[arm == 1] = true;
    if (!caret.empty() && selection.else_arm().contains(caret)) votes[arm == 0] = true;
  }
  const bool is_long = selection.extent.end - selection.anchor > kLongArms;
  if (is_long && votes[0] != votes[1]) return votes[1];
  const std::array<Names, 2> in_tree = names_in_arms(compiled);
  const std::array<Names, 2> written{names_in(syntax, selection.then_arm()),
                                     names_in(syntax, selection.else_arm())};
  for (const std::size_t arm : {0, 1}) {
    for (const std::string_view name : in_tree[arm]) {
      const bool in_first = has_name(written[0], name);
      if (!has_name(in_tree[1 - arm], name) && in_first != has_name(written[1], name)) {
        votes[in_first == (arm == 1)] = true;
      }
    }
  }
  return votes[0] == votes[1] ? std::nullopt : std::optional(votes[1]);
}

std::optional<bool> has_swapped_constants(const source::Syntax& syntax, const Scope& scope,
                                          const source::WrittenDecision& selection,
                                          const Candidate& compiled) {
  const auto first = written_constant(syntax, scope, selection.then_arm());
  const auto second = written_constant(syntax, scope, selection.else_arm());
  if (!first || !second || first->is_real() || second->is_real() || first->bits == second->bits)
    return {};
  const auto is = [](tree arm, const source::Number& number) {
    if (arm != nullptr) arm = fully_folded(arm);
    return arm != nullptr && TREE_CODE(arm) == INTEGER_CST && TREE_INT_CST_LOW(arm) == number.bits;
  };
  tree then_arm = COND_EXPR_THEN(compiled.node);
  tree else_arm = COND_EXPR_ELSE(compiled.node);
  if (is(then_arm, *first) && is(else_arm, *second)) return false;
  if (is(then_arm, *second) && is(else_arm, *first)) return true;
  return {};
}

bool has_arms_of_inner(const source::Syntax& syntax, const source::WrittenDecision& selection,
                       const Candidate& compiled) {
  const source::Span test = selection.formula.back().span;
  if (std::ranges::count(syntax.tokens(test), source::Symbol::question, &source::Token::symbol) ==
      0) {
    return false;
  }
  const Names in_test = names_in(syntax, test);
  const Names in_arms = names_in(syntax, {selection.anchor, selection.extent.end});
  return std::ranges::any_of(names_in_arms(compiled), [&](const Names& names) {
    return std::ranges::any_of(names, [&](std::string_view name) {
      return has_name(in_test, name) && !has_name(in_arms, name);
    });
  });
}

}  // namespace mcdc
