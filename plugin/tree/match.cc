#include "tree/match.h"

#include "tree/caret_index.h"

namespace mcdc {
namespace {

class Matcher {
  using Kind = Candidate::Kind;
  using Use = source::WrittenDecision::Use;

 public:
  Matcher(const source::Syntax& syntax, const Scope& scope, const Fitter& fitter,
          const source::Inventory& inventory, const Candidates& candidates)
      : syntax_(syntax),
        scope_(scope),
        fitter_(fitter),
        decisions_(inventory.decisions),
        candidates_(candidates.all),
        exact_(candidates_, false),
        vague_(candidates_, true),
        matches_(decisions_.size()) {}

  std::vector<Matches> run() {
    for (std::size_t index = 0; index < decisions_.size(); ++index) {
      if (matches_[index].found.empty()) match_at_anchor(index);
    }
    match_rest(Reach::extent);
    set_aside_crowded();
    match_rest(Reach::statement);
    return std::move(matches_);
  }

 private:
  // Inner decisions first: their trees have only names that the outer ones have too.
  void match_rest(Reach reach) {
    for (std::size_t index = decisions_.size(); index-- > 0;) {
      if (matches_[index].found.empty() && !matches_[index].too_many_rivals)
        match_nearby(index, reach);
    }
  }

  void set_aside_crowded() {
    std::vector<std::uint32_t> starts;  // of the decisions without a tree
    for (std::size_t index = 0; index < decisions_.size(); ++index) {
      if (matches_[index].found.empty()) starts.push_back(decisions_[index].extent.begin);
    }
    std::ranges::sort(starts);
    source::Span crowded;  // a neighbour must not take the trees that go unclaimed there
    for (std::size_t index = decisions_.size(); index-- > 0;) {
      if (!matches_[index].found.empty()) continue;
      const source::Span searched = vague_.widened(decisions_[index].statement);
      const auto rivals = std::ranges::lower_bound(starts, searched.end) -
                          std::ranges::lower_bound(starts, searched.begin);
      matches_[index].too_many_rivals = rivals > kMostRivals || searched.overlaps(crowded);
      if (matches_[index].too_many_rivals) crowded = searched;
    }
  }

  std::vector<std::size_t> candidates_in(source::Span span, bool vague_too) const {
    std::vector<std::size_t> found;
    exact_.add_overlapping(span, found);
    if (vague_too) vague_.add_overlapping(span, found);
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

  bool is_taken(const Candidate& candidate) const {
    if (candidate.kind != Kind::value) return taken_nodes_.contains(candidate.node);
    return taken_slots_.contains(candidate.slot) ||
           taken_cores_.contains(core_of(*candidate.slot).node);
  }

  void take(std::size_t decision, const Candidate& candidate, Match match) {
    if (candidate.kind != Kind::value) taken_nodes_.insert(candidate.node);
    take(decision, std::move(match));
  }

  void take(std::size_t decision, Match match) {
    taken_cores_.insert(match.alignment.junctions.begin(), match.alignment.junctions.end());
    for (const Alignment::Operand& operand : match.alignment.operands) {
      if (operand.slot == nullptr) continue;
      // An operand that is only a decision with a cast or a comparison around it shares its tree.
      if (!inner_decisions(decision, operand.node).empty()) {
        if (match.polarity_is_known) match_compared_with_zero(decision, operand);
        continue;
      }
      taken_slots_.insert(operand.slot);
      if (tree core = core_of(*operand.slot).node; EXPR_P(core)) taken_cores_.insert(core);
    }
    matches_[decision].found.push_back(std::move(match));
  }

  // `(a < b) != 0`, as macros for __builtin_expect have it, has the value of `a < b`.
  void match_compared_with_zero(std::size_t outer, const Alignment::Operand& operand) {
    const source::FormulaNode& node = decisions_[outer].formula[operand.node];
    const std::uint32_t at = node.operator_token.value_or(node.span.begin);
    if (!is_equality(syntax_.symbol(at)) || syntax_.literal_value({at + 1, node.span.end}) != 0)
      return;
    const std::size_t inner = inner_decisions(outer, operand.node).front();
    const source::WrittenDecision& decision = decisions_[inner];
    if (decision.use != Use::value || !matches_[inner].found.empty() ||
        decision.extent != syntax_.without_parentheses({node.span.begin, at})) {
      return;
    }
    const bool inverted = operand.inverted != (syntax_.symbol(at) == source::Symbol::equal);
    if (auto match = fitter_.fit_known(decision, operand.slot, inverted))
      take(inner, std::move(*match));
  }

  std::vector<std::size_t> inner_decisions(std::size_t outer, std::uint32_t operand) const {
    const source::Span span = decisions_[outer].formula[operand].span;
    std::vector<std::size_t> found;
    for (std::size_t inner = outer + 1;
         inner < decisions_.size() && decisions_[outer].extent.contains(decisions_[inner].extent);
         ++inner) {
      if (span.contains(decisions_[inner].extent)) found.push_back(inner);
    }
    return found;
  }

  void match_at_anchor(std::size_t index) {
    const source::WrittenDecision& decision = decisions_[index];
    for (const std::uint32_t anchor : anchors_of(decision)) {
      for (const std::size_t found : candidates_in({anchor, anchor + 1}, false)) {
        const Candidate& candidate = candidates_[found];
        if (!candidate.has_own_caret || is_taken(candidate)) continue;
        if (std::optional<Match> match = fitter_.fit(decision, candidate, Reach::anchor)) {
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

  // What is in a block of the decision's statement runs at another time.
  bool is_in_inner_statement(const Candidate& candidate,
                             const source::WrittenDecision& decision) const {
    return candidate.caret.end == candidate.caret.begin + 1 &&
           syntax_.statement_around(candidate.caret.begin).begin > decision.statement.begin;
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
      if (is_taken(candidate)) continue;
      if (parts.contains(candidate.slot)) continue;
      if (candidate.copy != 0 && !candidate.caret.contains(decision.extent)) continue;
      if (reach == Reach::statement && is_in_inner_statement(candidate, decision)) continue;
      if (std::optional<Match> match = fitter_.fit(decision, candidate, reach)) {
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
      if (matches_[other].found.empty() &&
          (last.copy == 0 || last.caret.overlaps(decisions_[other].extent)) &&
          !decisions_[other].formula.back().span.contains(decision.extent) &&
          fitter_.fit(decisions_[other], last, reach)) {
        ++claimants;
      }
    }
    if (claimants == options.size()) take(index, last, std::move(options.back().second));
  }

  const source::Syntax& syntax_;
  const Scope& scope_;
  const Fitter& fitter_;
  const std::vector<source::WrittenDecision>& decisions_;
  const std::vector<Candidate>& candidates_;
  CaretIndex exact_;
  CaretIndex vague_;
  std::unordered_set<tree*> taken_slots_;
  std::unordered_set<tree> taken_cores_;
  std::unordered_set<tree> taken_nodes_;
  std::vector<Matches> matches_;
};

}  // namespace

std::vector<Matches> match_decisions(const source::Syntax& syntax, const Scope& scope,
                                     const Fitter& fitter, const source::Inventory& inventory,
                                     const Candidates& candidates) {
  return Matcher(syntax, scope, fitter, inventory, candidates).run();
}

}  // namespace mcdc
