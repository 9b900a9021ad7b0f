#include "advice/orders.h"

#include <algorithm>
#include <array>

namespace mcdc::advice {
namespace {

class OrderProblem {
 public:
  OrderProblem(const Circuit& circuit, const LiteralSet& literals, Budget& budget)
      : circuit_(circuit), budget_(budget), nodes_(circuit.terms().size(), kZero) {
    for (const Literal literal : literals) {
      const Circuit::Core core = circuit.core(literal.condition);
      const Term& test = circuit.term(core.term);
      if (!test.is_comparison() || circuit.term(test.left).type.is_floating()) continue;
      const std::size_t left = node_of(test.left);
      const std::size_t right = node_of(test.right);
      const bool holds = literal.value != core.negated;
      if (test.op == Term::Op::less || test.op == Term::Op::less_equal) {
        const Wide gap = (test.op == Term::Op::less) == holds ? 1 : 0;
        bounds_.push_back(holds ? Bound{left, right, gap} : Bound{right, left, gap});
      } else if ((test.op == Term::Op::equal) == holds) {
        bounds_.insert(bounds_.end(), {{left, right, 0}, {right, left, 0}});
      } else {
        choices_.push_back({{{{right, left, 1}}, {{left, right, 1}}}});
      }
    }
  }

  // A choice that the heights do not meet yet is tried both ways.
  Answer solve() {
    if (--attempts_left_ < 0 || budget_.spent()) return Answer::unknown;
    if (!raise_heights()) return Answer::infeasible;
    const auto open = std::find_if(choices_.begin(), choices_.end(), [&](const Choice& choice) {
      return !hold(choice.front()) && !hold(choice.back());
    });
    if (open == choices_.end()) return Answer::feasible;
    const std::size_t count = bounds_.size();
    for (const std::vector<Bound>& way : *open) {
      bounds_.insert(bounds_.end(), way.begin(), way.end());
      const Answer answer = solve();
      if (answer != Answer::infeasible) return answer;
      bounds_.resize(count);
    }
    return Answer::infeasible;
  }

  void assign(Assignment& values) const {
    for (std::size_t node = 1; node < terms_.size(); ++node) {
      const ValueType& type = circuit_.term(terms_[node]).type;
      values[terms_[node]] = static_cast<Bits>(heights_[node] - heights_[kZero]) & all_bits(type);
    }
  }

 private:
  using Wide = __int128;
  static constexpr std::size_t kZero = 0;
  static constexpr std::size_t kMostTiedNodes = 128;  // bounds the recursion, and the rounds
  static constexpr int kMostAttempts = 256;           // each choice can double them

  // upper >= lower + gap
  struct Bound {
    std::size_t lower = 0;
    std::size_t upper = 0;
    Wide gap = 0;
  };

  using Choice = std::array<std::vector<Bound>, 2>;

  bool hold(const std::vector<Bound>& bounds) const {
    return std::all_of(bounds.begin(), bounds.end(), [&](const Bound& bound) {
      return heights_[bound.upper] >= heights_[bound.lower] + bound.gap;
    });
  }

  // `x + 3` is 3 above `x`, unless it wraps around.
  void tie_to_operand(std::size_t node, const Term& sum) {
    const bool constant_first = circuit_.term(sum.left).op == Term::Op::constant;
    const Term& step = circuit_.term(constant_first ? sum.left : sum.right);
    if (step.op != Term::Op::constant || (constant_first && sum.op == Term::Op::subtract)) return;
    const std::size_t operand = node_of(constant_first ? sum.right : sum.left);
    const Bits added =
        (sum.op == Term::Op::add ? step.constant : 0 - step.constant) & all_bits(sum.type);
    const auto apart = [&](Wide gap) {
      return std::vector<Bound>{{operand, node, gap}, {node, operand, -gap}};
    };
    choices_.push_back({apart(added), apart(Wide{added} - all_bits(sum.type) - 1)});
    if (added >= top_bit(sum.type)) std::swap(choices_.back().front(), choices_.back().back());
  }

  std::size_t node_of(std::uint32_t index) {
    while (widens(circuit_.term(index), circuit_.terms())) index = circuit_.term(index).left;
    const Term& term = circuit_.term(index);
    if (nodes_[index] != kZero) return nodes_[index];
    const std::size_t node = nodes_[index] = terms_.size();
    terms_.push_back(index);
    Wide least = term.type.is_signed() ? -Wide{top_bit(term.type)} : 0;
    Wide most = least + all_bits(term.type);
    if (term.op == Term::Op::constant) {
      least = most = term.constant - (term.constant > most ? most - least + 1 : 0);
    }
    bounds_.insert(bounds_.end(), {{kZero, node, least}, {node, kZero, -most}});
    const bool sum = term.op == Term::Op::add || term.op == Term::Op::subtract;
    if (sum && node < kMostTiedNodes) tie_to_operand(node, term);
    return node;
  }

  // Bellman and Ford: heights that still rise after a round for each node show a cycle.
  bool raise_heights() {
    heights_.assign(terms_.size(), 0);
    for (std::size_t round = 0; round <= terms_.size(); ++round) {
      budget_.spend(1 + bounds_.size() / 16);
      bool risen = false;
      for (const Bound& bound : bounds_) {
        if (heights_[bound.upper] >= heights_[bound.lower] + bound.gap) continue;
        heights_[bound.upper] = heights_[bound.lower] + bound.gap;
        risen = true;
      }
      if (!risen) return true;
    }
    return false;
  }

  const Circuit& circuit_;
  Budget& budget_;
  std::vector<std::size_t> nodes_;       // by term; kZero if it has none
  std::vector<std::uint32_t> terms_{0};  // by node, after kZero
  std::vector<Bound> bounds_;
  std::vector<Choice> choices_;
  std::vector<Wide> heights_;
  int attempts_left_ = kMostAttempts;
};

}  // namespace

Answer try_orders(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                  Budget& budget) {
  budget.spend(2 * literals.size());
  OrderProblem problem(circuit, literals, budget);
  const Answer answer = problem.solve();
  if (answer != Answer::feasible) return answer;
  values.assign(circuit.terms().size(), 0);
  problem.assign(values);
  for (const Literal literal : literals) {
    if (circuit.evaluate(literal.condition, values) != literal.value) return Answer::unknown;
  }
  return Answer::feasible;
}

}  // namespace mcdc::advice
