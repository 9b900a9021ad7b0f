#include "tree/align.h"

#include "front_end.h"

namespace mcdc {
namespace {

// The cheapest alignment wins. An operand costs 1 if it varies and yet is gone, with no constant
// beside it to explain that (`u >= 0` for an unsigned u), or if its tree has another's names too.
constexpr int kImpossible = 1 << 20;
constexpr int kHighestCost = 3;
// Bounds the search, which many constants in one decision could make exponential.
constexpr int kMostStepsPerNode = 200;

}  // namespace

std::optional<Alignment> Aligner::align_unfolded(tree* slot, bool inverted) {
  allows_folding_ = false;
  return search(slot, inverted, 0) ? std::optional(std::move(found_)) : std::nullopt;
}

std::optional<Alignment> Aligner::align(tree* slot, bool inverted) {
  const auto root = static_cast<std::uint32_t>(formula_.size()) - 1;
  if (const std::optional<bool> value = core_of(*slot).constant()) {
    return rules_.is_certain ? std::optional(Alignment{{}, {{root, *value != inverted}}, {}})
                             : std::nullopt;
  }
  allows_folding_ = true;
  const int highest = rules_.is_certain && !rules_.may_be_partial ? kHighestCost : 0;
  for (int allowed = 0; allowed <= highest; ++allowed) {
    if (!search(slot, inverted, allowed)) {
      if (ambiguous_) break;
      continue;
    }
    // What is left must still be all of the decision.
    if (!found_.folded.empty() && !values_allow(root, *slot, inverted)) break;
    found_.is_shown = std::ranges::none_of(found_.operands, [&](const Alignment::Operand& operand) {
      return likeness(operand.node, *operand.slot) == Likeness::unknown;
    });
    return std::move(found_);
  }
  return {};
}

bool Aligner::search(tree* slot, bool inverted, int allowed) {
  found_ = {};
  ambiguous_ = false;
  steps_left_ = kMostStepsPerNode * static_cast<int>(formula_.size());
  const auto root = static_cast<std::uint32_t>(formula_.size()) - 1;
  return match(root, slot, inverted, allowed) <= allowed && !ambiguous_;
}

// Adds to `found_` if the cost is within `allowed`, and leaves it as it was otherwise.
int Aligner::match(std::uint32_t index, tree* slot, bool inverted, int allowed) {
  if (allowed < 0 || --steps_left_ < 0) return kImpossible;
  const source::FormulaNode& node = formula_[index];
  if (const std::optional<bool> value = core_of(*slot).constant()) {
    return fold(index, *value != inverted, allowed);
  }
  if (node.is_binary()) return match_binary(index, slot, inverted, allowed);
  if (!node.is_operand()) return match(node.left, slot, !inverted, allowed);

  const bool is_all = rules_.is_certain && rules_.names_nearby.empty() && has_one_operand(formula_);
  const int cost = is_all ? 0 : cost_of_names(node, *slot);
  if (cost > allowed || (allows_folding_ && !values_allow(index, *slot, inverted)))
    return kImpossible;
  found_.operands.push_back({index, slot, inverted});
  return cost;
}

int Aligner::match_binary(std::uint32_t index, tree* slot, bool inverted, int allowed) {
  const source::FormulaNode& node = formula_[index];
  const Core core = core_of(*slot);
  const bool core_inverted = inverted != core.inverted;
  if (core.is_junction() && (core.is_disjunction() != core_inverted) == node.deciding_value()) {
    // The right operand first: in a chain it is the small one, and fails soonest.
    const int cost = both(allowed, [&](bool left, int left_over) {
      return match(left ? node.left : node.right, &TREE_OPERAND(core.node, left ? 0 : 1),
                   core_inverted, left_over);
    });
    if (cost <= allowed) {
      found_.junctions.push_back(core.node);
      return cost;
    }
  }
  const auto without = [&](std::uint32_t gone, std::uint32_t kept) {
    return both(allowed, [&](bool second, int left_over) {
      return second ? match(kept, slot, inverted, left_over)
                    : fold(gone, !node.deciding_value(), left_over);
    });
  };
  const int cost = without(node.right, node.left);
  if (cost > allowed) return without(node.left, node.right);
  const Sizes kept = sizes();
  ambiguous_ = ambiguous_ || without(node.left, node.right) <= cost;
  restore(kept);
  return cost;
}

// Runs `step(false)` and then `step(true)` within one allowance.
int Aligner::both(int allowed, const std::function<int(bool, int)>& step) {
  const Sizes before = sizes();
  int cost = step(false, allowed);
  if (cost <= allowed) cost += step(true, allowed - cost);
  if (cost > allowed) restore(before);
  return std::min(cost, kImpossible);
}

int Aligner::fold(std::uint32_t index, bool value, int allowed) {
  const int cost = allows_folding_ ? cost_of_constant(index, value) : kImpossible;
  if (cost <= allowed) found_.folded.push_back({index, value});
  return cost;
}

int Aligner::cost_of_constant(std::uint32_t index, bool value) {
  const auto [entry, is_new] = constant_costs_.try_emplace({index, value}, 0);
  if (!is_new) return entry->second;
  const source::FormulaNode& node = formula_[index];
  if (node.is_operand()) {
    const std::optional<source::Number> known = written_constant(syntax_, scope_, node.span);
    return entry->second = known ? (known->is_true() == value ? 0 : kImpossible)
                                 : static_cast<int>(scope_.may_vary(node.span));
  }
  if (!node.is_binary()) return entry->second = cost_of_constant(node.left, !value);
  const int left = cost_of_constant(node.left, value);
  const int right = cost_of_constant(node.right, value);
  return entry->second = std::min(
             value == node.deciding_value() ? std::min(left, right) : left + right, kImpossible);
}

int Aligner::cost_of_names(const source::FormulaNode& operand, tree test) const {
  const Names written = names_in(syntax_, operand.span);
  bool shares_name = false;
  bool has_foreign_name = false;
  for (const std::string_view name : names_in(test)) {
    if (has_name(written, name)) {
      shares_name = true;
    } else if (has_name(rules_.names_nearby, name)) {
      has_foreign_name = true;
    }
  }
  const bool is_junction = core_of(test).is_junction();
  if (is_junction && !may_compile_to_junction(operand, test)) return kImpossible;
  // A default argument or an implicit conversion can bring a name along.
  if (has_foreign_name) return shares_name && !is_junction ? 1 : kImpossible;
  if (shares_name) return 0;
  // C++ has not folded its constants yet, and `Box{1}` has no names.
  const bool may_be_nameless = scope_.may_vary(operand.span) ||
                               (syntax_.language() == source::Language::cxx &&
                                (constant_value(test) || !syntax_.literal_value(operand.span)));
  return rules_.is_certain && may_be_nameless ? 0 : kImpossible;
}

// `(a && b) == c` and `s ? p : 0` may, and so may a test of a complex number, of arrays or of
// pointers to members.
bool Aligner::may_compile_to_junction(const source::FormulaNode& operand, tree test) const {
  using source::Symbol;
  tree first = core_of(TREE_OPERAND(core_of(test).node, 0)).node;
  if (COMPARISON_CLASS_P(first) && TREE_CODE(TREE_OPERAND(first, 0)) == REALPART_EXPR) return true;
  if (rules_.is_certain && operand.operator_token && syntax_.language() != source::Language::c &&
      is_equality(syntax_.symbol(*operand.operator_token))) {
    return true;
  }
  return std::ranges::any_of(syntax_.tokens(operand.span), [](const source::Token& token) {
    return token.symbol == Symbol::and_and || token.symbol == Symbol::or_or ||
           token.symbol == Symbol::question || token.symbol == Symbol::ampersand ||
           token.symbol == Symbol::pipe || token.symbol == Symbol::ellipsis ||
           token.text.starts_with("__builtin");
  });
}

Likeness Aligner::likeness(std::uint32_t index, tree test) {
  const auto [entry, is_new] = likenesses_.try_emplace({index, test});
  if (is_new) entry->second = compare_tests(region_, scope_, formula_[index].span, test);
  return entry->second;
}

bool Aligner::values_allow(std::uint32_t index, tree test, bool inverted) {
  const Likeness found = likeness(index, test);
  return found == Likeness::unknown || found == (inverted ? Likeness::opposite : Likeness::same);
}

Aligner::Sizes Aligner::sizes() const {
  return {found_.operands.size(), found_.folded.size(), found_.junctions.size()};
}

void Aligner::restore(const Sizes& earlier) {
  found_.operands.resize(earlier[0]);
  found_.folded.resize(earlier[1]);
  found_.junctions.resize(earlier[2]);
}

}  // namespace mcdc
