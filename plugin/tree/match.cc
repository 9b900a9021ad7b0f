#include "tree/match.h"

#include "front_end.h"
#include "tree/polarity.h"

namespace mcdc {
namespace {

// How far from a decision its tree is looked for. Folding gives the result the location of the
// outermost operator that took part, and D and Rust give few locations of their own.
enum class Reach : std::uint8_t { anchor, extent, statement };

// D ends a loop with `if (test) {} else goto end;`, or with that turned round.
bool is_goto(tree arm) { return arm != nullptr && TREE_CODE(arm) == GOTO_EXPR; }
bool has_goto_arm(tree selection) {
  return is_goto(COND_EXPR_THEN(selection)) || is_goto(COND_EXPR_ELSE(selection));
}

class Matcher {
  using Kind = Candidate::Kind;
  using Use = source::WrittenDecision::Use;
  using Symbol = source::Symbol;

 public:
  Matcher(const source::Syntax& syntax, const Scope& scope, const source::Inventory& inventory,
          const Candidates& candidates, bool may_be_merged)
      : syntax_(syntax),
        scope_(scope),
        decisions_(inventory.decisions),
        candidates_(candidates.all),
        may_be_merged_(may_be_merged),
        matches_(decisions_.size()) {
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      const source::Span caret = candidates_[index].caret;
      if (!caret.empty()) (caret.end - caret.begin == 1 ? by_caret_ : vague_).push_back(index);
    }
    std::ranges::stable_sort(by_caret_, {},
                             [&](auto index) { return candidates_[index].caret.begin; });
  }

  std::vector<std::vector<Match>> run() {
    for (std::size_t index = 0; index < decisions_.size(); ++index) match_at_anchor(index);
    for (const Reach reach : {Reach::extent, Reach::statement}) {
      // Inner decisions first: their trees have only names that the outer ones have too.
      for (std::size_t index = decisions_.size(); index-- > 0;) {
        if (matches_[index].empty()) match_nearby(index, reach);
      }
    }
    return std::move(matches_);
  }

 private:
  std::vector<std::size_t> candidates_in(source::Span span, bool vague_too) const {
    const auto caret = [&](std::size_t index) { return candidates_[index].caret.begin; };
    std::vector<std::size_t> found(std::ranges::lower_bound(by_caret_, span.begin, {}, caret),
                                   std::ranges::lower_bound(by_caret_, span.end, {}, caret));
    for (const std::size_t index : vague_too ? std::span(vague_) : std::span<const std::size_t>()) {
      if (candidates_[index].caret.overlaps(span)) found.push_back(index);
    }
    std::ranges::sort(found);
    return found;
  }

  // The tokens on which a front end puts the caret of the node that holds a decision.
  std::vector<std::uint32_t> anchors_of(const source::WrittenDecision& decision) const {
    if (decision.use == Use::value) return {decision.anchor};
    if (decision.use == Use::selection) {
      return {syntax_.language() == source::Language::c ? decision.colon : decision.anchor};
    }
    if (const auto word = syntax_.do_of(decision.anchor)) return {*word, *word + 1};
    if (syntax_.language() == source::Language::rust) return {decision.anchor};
    return {decision.anchor, decision.anchor + 1};
  }

  bool suits(const source::WrittenDecision& decision, const Candidate& candidate) const {
    switch (decision.use) {
      case Use::if_test:
        return candidate.kind == Kind::if_test ||
               (candidate.kind == Kind::selection && language() != source::Language::cxx &&
                (language() != source::Language::c || VOID_TYPE_P(TREE_TYPE(candidate.node))));
      case Use::loop_test:
        if (language() == source::Language::d) {
          return candidate.kind == Kind::selection && has_goto_arm(candidate.node);
        }
        return candidate.kind == Kind::loop_test &&
               candidate.tests_last == syntax_.do_of(decision.anchor).has_value();
      case Use::selection:
        return candidate.kind != Kind::loop_test && candidate.kind != Kind::if_test;
      default:
        return candidate.kind == Kind::value || candidate.kind == Kind::selection;
    }
  }

  bool is_taken(const Candidate& candidate) const {
    return taken_slots_.contains(candidate.slot) ||
           (candidate.kind == Kind::value && taken_cores_.contains(core_of(*candidate.slot).node));
  }

  void take(std::size_t decision, const Candidate& candidate, Match match) {
    taken_slots_.insert(candidate.slot);
    const auto take_core = [&](tree node) {
      if (EXPR_P(node)) taken_cores_.insert(node);
    };
    take_core(core_of(*candidate.slot).node);
    for (tree junction : match.alignment.junctions) take_core(junction);
    for (const Alignment::Operand& operand : match.alignment.operands) {
      if (operand.slot == nullptr) continue;
      // An operand that is only a decision with a cast or a comparison around it shares its tree.
      if (holds_value_decision(decision, operand.node)) {
        taken_cores_.erase(core_of(*operand.slot).node);
        taken_slots_.erase(operand.slot);
      } else {
        take_core(core_of(*operand.slot).node);
        taken_slots_.insert(operand.slot);
      }
    }
    matches_[decision].push_back(std::move(match));
  }

  bool holds_value_decision(std::size_t outer, std::uint32_t operand) const {
    const source::Span span = decisions_[outer].formula[operand].span;
    for (std::size_t inner = outer + 1;
         inner < decisions_.size() && decisions_[outer].extent.contains(decisions_[inner].extent);
         ++inner) {
      if (span.contains(decisions_[inner].extent)) return true;
    }
    return false;
  }

  void match_at_anchor(std::size_t index) {
    const source::WrittenDecision& decision = decisions_[index];
    for (const std::uint32_t anchor : anchors_of(decision)) {
      for (const std::size_t found : candidates_in({anchor, anchor + 1}, false)) {
        const Candidate& candidate = candidates_[found];
        if (!candidate.has_own_caret || !suits(decision, candidate) || is_taken(candidate))
          continue;
        if (std::optional<Match> match = attempt(decision, candidate, Reach::anchor)) {
          return take(index, candidate, std::move(*match));
        }
      }
    }
  }

  static void add_parts(tree node, std::unordered_set<tree*>& parts) {
    for_each_part(node, [&](tree* part) {
      if (parts.insert(part).second) add_parts(*part, parts);
    });
  }

  using Options = std::vector<std::pair<std::size_t, Match>>;

  Options options_for(const source::WrittenDecision& decision, Reach reach) const {
    source::Span span = reach == Reach::extent ? decision.extent : decision.statement;
    while (reach == Reach::extent && syntax_.is_parenthesised({span.begin - 1, span.end + 1})) {
      span = {span.begin - 1, span.end + 1};
    }
    Options options;
    std::unordered_set<tree*> parts;  // of the trees that fit already
    for (const std::size_t found : candidates_in(span, reach == Reach::statement)) {
      const Candidate& candidate = candidates_[found];
      if (!suits(decision, candidate) || is_taken(candidate)) continue;
      if (parts.contains(candidate.slot)) continue;
      if (candidate.copy != 0 && !candidate.caret.contains(decision.extent)) continue;
      if (std::optional<Match> match = attempt(decision, candidate, reach)) {
        parts.insert(candidate.slot);
        add_parts(*candidate.slot, parts);
        options.emplace_back(found, std::move(*match));
      }
    }
    return options;
  }

  // Takes a tree only if no other decision could claim it. Where several decisions fit as many
  // trees, they pair off in order.
  void match_nearby(std::size_t index, Reach reach) {
    const source::WrittenDecision& decision = decisions_[index];
    if (std::ranges::none_of(decision.formula, [&](const source::FormulaNode& node) {
          return node.is_operand() && scope_.may_vary(node.span);
        })) {
      return;
    }
    std::map<std::uint32_t, Options> by_copy;
    for (auto& option : options_for(decision, reach)) {
      by_copy[candidates_[option.first].copy].push_back(std::move(option));
    }
    for (auto& [copy, options] : by_copy) take_last(index, reach, options);
  }

  void take_last(std::size_t index, Reach reach, Options& options) {
    const source::WrittenDecision& decision = decisions_[index];
    const Candidate& last = candidates_[options.back().first];
    std::size_t claimants = 1;
    for (std::size_t other = index; reach == Reach::statement && other-- > 0;) {
      if (!decisions_[other].statement.overlaps(decision.statement)) break;
      if (matches_[other].empty() &&
          (last.copy == 0 || last.caret.overlaps(decisions_[other].extent)) &&
          !decisions_[other].formula.back().span.contains(decision.extent) &&
          suits(decisions_[other], last) && attempt(decisions_[other], last, reach)) {
        ++claimants;
      }
    }
    if (claimants == options.size()) take(index, last, std::move(options.back().second));
  }

  std::optional<Match> attempt(const source::WrittenDecision& decision, const Candidate& candidate,
                               Reach reach) const {
    if (candidate.kind == Kind::extremum) {
      if (TREE_CODE(candidate.node) == BIT_AND_EXPR && reach != Reach::anchor) return {};
      const auto restored = restore_test(syntax_, scope_, decision, candidate.slot);
      if (!restored) return {};
      return Match{{{Alignment::Operand{}}, {}, {}}, restored};
    }
    const bool is_statement = decision.use == Use::if_test || decision.use == Use::loop_test;
    const bool holds_it =
        reach == Reach::anchor &&
        (is_statement || (decision.use == Use::selection) == (candidate.kind != Kind::value));
    const AlignmentRules rules{
        std::ranges::none_of(decision.formula, &source::FormulaNode::is_binary) && holds_it &&
                is_statement
            ? Names{}
            : names_in(syntax_, holds_it && is_statement ? decision.formula.back().span
                                : holds_it               ? decision.extent
                                                         : decision.statement),
        holds_it,
        may_be_merged_ || suspends(decision) ||
            (candidate.kind == Kind::value && candidate.in_junction)};
    if (decision.use == Use::selection && candidate.kind == Kind::selection &&
        has_arms_of_inner(decision, candidate.node))
      return {};

    std::optional<Match> match;
    for (tree* slot : slots_of(decision, candidate)) {
      match = aligned(decision, candidate, slot, reach, rules);
      if (match) break;
    }
    return match;
  }

  // C++ moves what comes before a `co_await` into statements of its own.
  bool suspends(const source::WrittenDecision& decision) const {
    return decision.formula.size() > 2 &&
           std::ranges::any_of(syntax_.tokens(decision.extent), [](const source::Token& token) {
             return token.text == "co_await" || token.text == "co_yield";
           });
  }

  // `(s ? a : b) ? 1 : 0` leaves only the inner selection, at the place of the outer one.
  bool has_arms_of_inner(const source::WrittenDecision& decision, tree selection) const {
    const auto test = syntax_.tokens(decision.formula.back().span);
    if (std::ranges::count(test, Symbol::question, &source::Token::symbol) == 0) return false;
    const Names in_test = names_in(syntax_, decision.formula.back().span);
    const Names in_arms = names_in(syntax_, {decision.anchor, decision.extent.end});
    const auto is_inner = [&](std::string_view name) {
      return has_name(in_test, name) && !has_name(in_arms, name);
    };
    return std::ranges::any_of(names_in(COND_EXPR_THEN(selection)), is_inner) ||
           std::ranges::any_of(names_in(COND_EXPR_ELSE(selection)), is_inner);
  }

  // `c ? p : 0` becomes `c && p`.
  std::vector<tree*> slots_of(const source::WrittenDecision& decision,
                              const Candidate& candidate) const {
    if (decision.use != Use::selection || candidate.kind != Kind::value) return {candidate.slot};
    const int varying_arms = static_cast<int>(scope_.may_vary(decision.then_arm())) +
                             static_cast<int>(scope_.may_vary(decision.else_arm()));
    const Core core = core_of(*candidate.slot);
    if (varying_arms == 0) return {candidate.slot};
    if (varying_arms == 1 && core.is_junction()) return {&TREE_OPERAND(core.node, 0)};
    return {};
  }

  std::optional<Match> aligned(const source::WrittenDecision& decision, const Candidate& candidate,
                               tree* slot, Reach reach, const AlignmentRules& rules) const {
    const auto align_as = [&](bool inverted) {
      return align(syntax_, scope_, decision.formula, slot, inverted, rules);
    };
    const std::optional<bool> sure = inverted_by_place(decision, candidate, reach);
    if (sure && (decision.use == Use::if_test || decision.use == Use::loop_test)) {
      std::optional<Alignment> alignment = align_as(*sure);
      return alignment ? std::optional(Match{std::move(*alignment), {}}) : std::nullopt;
    }

    // An `&&` or `||` that survived fits one way only. Otherwise it takes evidence.
    std::array<std::optional<Alignment>, 2> ways{align_as(false), align_as(true)};
    if (!ways[0] && !ways[1]) return {};
    const bool both_ways = ways[0] && ways[1];
    if (!both_ways && !ways[ways[0] ? 0 : 1]->junctions.empty()) {
      return Match{std::move(*ways[ways[0] ? 0 : 1]), {}};
    }
    std::optional<bool> inverted = sure;
    bool contradicted = false;
    for (const bool way : {false, true}) {
      if (!ways[way] || ways[way]->operands.size() != 1) continue;
      const Alignment::Operand& operand = ways[way]->operands.front();
      const auto related =
          inverted_by_relation(syntax_, decision.formula[operand.node], *operand.slot);
      if (related != operand.inverted) continue;
      contradicted = inverted == !way;
      inverted = way;
    }
    if (inverted && !contradicted && ways[*inverted]) return Match{std::move(*ways[*inverted]), {}};
    // Worded from the tree it is still right, as long as the tree is known to be this decision's.
    if (!rules.is_certain || !both_ways || ways[0]->operands.size() > 1) return {};
    return Match{std::move(*ways[0]), {}, false};
  }

  // What the place of a tree says of its polarity.
  std::optional<bool> inverted_by_place(const source::WrittenDecision& decision,
                                        const Candidate& candidate, Reach reach) const {
    switch (decision.use) {
      case Use::loop_test:
        return candidate.kind == Kind::selection ? is_goto(COND_EXPR_THEN(candidate.node))
                                                 : candidate.leaves_loop;
      case Use::if_test:
        return syntax_.language() == source::Language::d ? inverted_in_d(decision, candidate)
                                                         : false;
      case Use::selection:
        if (candidate.kind != Kind::selection) return {};
        return inverted_by_arms(syntax_, decision, COND_EXPR_THEN(candidate.node),
                                COND_EXPR_ELSE(candidate.node), reach == Reach::anchor);
      default:
        if (reach != Reach::anchor || !decision.used_as_is || candidate.kind != Kind::value ||
            candidate.in_junction)
          return {};
        return false;
    }
  }

  // D folds its statements, and moves an empty arm to the second place.
  std::optional<bool> inverted_in_d(const source::WrittenDecision& decision,
                                    const Candidate& candidate) const {
    tree then_arm = COND_EXPR_THEN(candidate.node);
    tree else_arm = COND_EXPR_ELSE(candidate.node);
    const bool has_else = else_arm != nullptr && TREE_SIDE_EFFECTS(else_arm);
    if (syntax_.symbol(decision.anchor) == Symbol::assert_word) {
      return !has_else && then_arm != nullptr && TREE_SIDE_EFFECTS(then_arm);
    }
    const source::Span rest{decision.extent.end, syntax_.size()};
    const std::uint32_t after = syntax_.symbol(rest.begin) == Symbol::open_brace
                                    ? syntax_.next(rest.begin)
                                    : syntax_.find(rest, Symbol::semicolon) + 1;
    if (has_else || syntax_.text(after) != "else") return false;
    return {};
  }

  const source::Syntax& syntax_;
  const Scope& scope_;
  const std::vector<source::WrittenDecision>& decisions_;
  const std::vector<Candidate>& candidates_;
  bool may_be_merged_;
  std::vector<std::size_t> by_caret_;
  std::vector<std::size_t> vague_;  // those whose caret is more than one token
  std::unordered_set<tree*> taken_slots_;
  std::unordered_set<tree> taken_cores_;
  std::vector<std::vector<Match>> matches_;
};

}  // namespace

std::vector<std::vector<Match>> match_decisions(const source::Syntax& syntax, const Scope& scope,
                                                const source::Inventory& inventory,
                                                const Candidates& candidates, bool may_be_merged) {
  return Matcher(syntax, scope, inventory, candidates, may_be_merged).run();
}

}  // namespace mcdc
