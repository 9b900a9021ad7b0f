#include "tree/fit.h"

#include "front_end.h"
#include "tree/arms.h"

namespace mcdc {
namespace {

using DecisionUse = source::WrittenDecision::Use;

bool is_statement_test(const source::WrittenDecision& decision) {
  return decision.use == DecisionUse::if_test || decision.use == DecisionUse::loop_test;
}

// D ends a loop with `if (test) {} else goto end;`, or with that turned round.
bool is_goto(tree arm) { return arm != nullptr && TREE_CODE(arm) == GOTO_EXPR; }

}  // namespace

bool Fitter::is_right_kind(const source::WrittenDecision& decision,
                           const Candidate& candidate) const {
  using Kind = Candidate::Kind;
  const bool is_selection = candidate.kind == Kind::selection;
  switch (decision.use) {
    case DecisionUse::if_test:
      return candidate.kind == Kind::if_test ||
             (is_selection && language() != source::Language::cxx &&
              (language() != source::Language::c || VOID_TYPE_P(TREE_TYPE(candidate.node))));
    case DecisionUse::loop_test:
      if (language() == source::Language::d) {
        return is_selection &&
               (is_goto(COND_EXPR_THEN(candidate.node)) || is_goto(COND_EXPR_ELSE(candidate.node)));
      }
      return candidate.kind == Kind::loop_test &&
             candidate.tests_last == syntax_.do_of(decision.anchor).has_value();
    case DecisionUse::selection:
      // `c ? 1 : 0` becomes `c`, and `c ? p : 0` becomes `c && p`.
      return is_selection ? !has_arms_of_inner(syntax_, decision, candidate)
                          : candidate.kind == Kind::value || candidate.kind == Kind::extremum;
    default:
      return candidate.kind == Kind::value;
  }
}

AlignmentRules Fitter::rules_for(const source::WrittenDecision& decision,
                                 const Candidate& candidate, Reach reach) const {
  const bool is_value = candidate.kind == Candidate::Kind::value;
  const bool is_certain =
      reach == Reach::anchor && is_value == (decision.use == DecisionUse::value);
  // C++ moves what comes before a `co_await` into statements of its own.
  const bool suspends =
      language() == source::Language::cxx &&
      std::ranges::any_of(syntax_.tokens(decision.extent), [](const source::Token& token) {
        return token.text == "co_await" || token.text == "co_yield";
      });
  const bool is_lone = has_one_operand(decision.formula);
  const source::Span nearby = !is_certain                    ? decision.statement
                              : !is_statement_test(decision) ? decision.extent
                              : is_lone                      ? source::Span{}
                                                             : decision.formula.back().span;
  const auto [names, is_new] = names_.try_emplace({nearby.begin, nearby.end});
  if (is_new) names->second = names_in(syntax_, nearby);
  return {.names_nearby = names->second,
          .is_certain = is_certain,
          .may_be_partial = may_be_merged_ || suspends || (is_value && !candidate.is_stored)};
}

std::optional<Match> Fitter::fit(const source::WrittenDecision& decision,
                                 const Candidate& candidate, Reach reach) const {
  if (!is_right_kind(decision, candidate)) return {};
  if (candidate.kind == Candidate::Kind::extremum) {
    const auto restored = restore_test(region_, scope_, decision, candidate.slot);
    return restored ? std::optional(Match{{{Alignment::Operand{}}, {}, {}}, restored})
                    : std::nullopt;
  }
  const AlignmentRules rules = rules_for(decision, candidate, reach);
  Aligner aligner(region_, scope_, decision.formula, rules);
  const std::optional<bool> by_place = inverted_by_place(decision, candidate, reach);
  if (by_place && rules.is_certain) {
    if (auto alignment = aligner.align_unfolded(candidate.slot, *by_place))
      return Match{std::move(*alignment), {}};
  }

  // A way is borne out by the values of its operands, by an `&&` or `||` that fits no other way,
  // or by its place.
  std::array<std::optional<Alignment>, 2> ways;
  std::vector<bool> borne_out;
  for (const bool inverted : {false, true}) {
    if (is_statement_test(decision) && by_place == !inverted) continue;
    const std::optional<Alignment>& way = ways[inverted] = aligner.align(candidate.slot, inverted);
    if (way && (way->is_shown || !way->junctions.empty() || by_place == inverted))
      borne_out.push_back(inverted);
  }
  if (borne_out.size() == 1) return Match{std::move(*ways[borne_out.front()]), {}};
  // Worded from the tree it is still right, as long as the tree is known to be this decision's.
  const bool is_lone = has_one_operand(decision.formula);
  if (!rules.is_certain || candidate.kind == Candidate::Kind::value || !is_lone || !ways[0] ||
      ways[0]->operands.empty())
    return {};
  // A temporary prints with a number that differs between compilations.
  const std::string wording = printed(*candidate.slot);
  if (wording.find_first_of("{\n") != std::string::npos || wording.find("D.") != std::string::npos)
    return {};
  return Match{std::move(*ways[0]), {}, false};
}

std::optional<Match> Fitter::fit_known(const source::WrittenDecision& decision, tree* slot,
                                       bool inverted) const {
  const AlignmentRules rules = rules_for(decision, {.is_stored = true}, Reach::anchor);
  Aligner aligner(region_, scope_, decision.formula, rules);
  std::optional<Alignment> alignment = aligner.align_unfolded(slot, inverted);
  if (!alignment) alignment = aligner.align(slot, inverted);
  return alignment ? std::optional(Match{std::move(*alignment), {}}) : std::nullopt;
}

// What the place of a tree says of its polarity.
std::optional<bool> Fitter::inverted_by_place(const source::WrittenDecision& decision,
                                              const Candidate& candidate, Reach reach) const {
  const bool is_selection = candidate.kind == Candidate::Kind::selection;
  switch (decision.use) {
    case DecisionUse::loop_test:
      return is_selection ? is_goto(COND_EXPR_THEN(candidate.node)) : candidate.leaves_loop;
    case DecisionUse::if_test:
      return language() == source::Language::d ? inverted_in_d(decision, candidate) : false;
    case DecisionUse::selection:
      if (!is_selection) return {};
      if (const std::optional<bool> swapped = has_swapped_arms(syntax_, decision, candidate))
        return swapped;
      return reach == Reach::anchor ? has_swapped_constants(syntax_, scope_, decision, candidate)
                                    : std::nullopt;
    default:
      return decision.used_as_is && candidate.is_stored && reach != Reach::statement
                 ? std::optional(false)
                 : std::nullopt;
  }
}

// D folds its statements, and moves an empty arm to the second place.
std::optional<bool> Fitter::inverted_in_d(const source::WrittenDecision& decision,
                                          const Candidate& candidate) const {
  using source::Symbol;
  const auto acts = [](tree arm) { return arm != nullptr && TREE_SIDE_EFFECTS(arm); };
  const bool has_else = acts(COND_EXPR_ELSE(candidate.node));
  if (syntax_.symbol(decision.anchor) == Symbol::assert_word) {
    return !has_else && acts(COND_EXPR_THEN(candidate.node));
  }
  const source::Span rest{decision.extent.end, syntax_.size()};
  const std::uint32_t after = syntax_.symbol(rest.begin) == Symbol::open_brace
                                  ? syntax_.next(rest.begin)
                                  : syntax_.find(rest, Symbol::semicolon) + 1;
  return has_else || syntax_.text(after) != "else" ? std::optional(false) : std::nullopt;
}

}  // namespace mcdc
