#include "advice/trial.h"

#include <algorithm>

#include "advice/orders.h"
#include "advice/turning_points.h"
#include "support/sorted.h"

namespace mcdc::advice {
namespace {

// Sets one variable after another, and checks each literal as soon as it has all its variables.
// Failing proves that no inputs exist if the values tried for each variable stood for all its
// values.
class Trial {
 public:
  Trial(const Circuit& circuit, const LiteralSet& literals, Assignment& values, Budget& budget)
      : circuit_(circuit),
        wanted_(literals),
        literals_(literals.list()),
        variables_(circuit.reads(literals)),
        values_(values),
        budget_(budget),
        evaluations_left_(kEvaluations +
                          kEvaluationsPerLiteral * static_cast<std::int64_t>(literals_.size())) {
    // The latest literal is the likeliest to fail.
    std::reverse(literals_.begin(), literals_.end());
    budget_.spend(kStepsToStart + literals_.size() / 2);
    budget_.spend_on_sets(8, circuit.terms().size());
  }

  Answer run() {
    if (variables_.size() > kMostVariablesTriedFirst) {
      const Answer ordered = try_orders(circuit_, wanted_, values_, budget_);
      if (ordered != Answer::unknown) return ordered;
    }
    if (contradicts_itself()) return Answer::infeasible;
    values_.assign(circuit_.terms().size(), 0);
    if (holds(kNoVariable) && assign(0)) return Answer::feasible;
    return exhaustive_ ? Answer::infeasible : Answer::unknown;
  }

  std::optional<std::vector<Bits>> telling_values() {
    if (variables_.size() != 1) return {};
    values_.assign(circuit_.terms().size(), 0);
    std::vector<Bits> points = candidates(variables_.front());
    if (!exhaustive_) return {};
    points.insert(points.begin(), 0);
    return points;
  }

 private:
  static constexpr std::uint32_t kNoVariable = ~std::uint32_t{0};
  static constexpr std::size_t kMostVariablesTriedFirst = 2;
  // About what one call of the solver costs.
  static constexpr std::int64_t kEvaluations = 8000;
  static constexpr std::int64_t kEvaluationsPerLiteral = 16;
  static constexpr std::uint64_t kStepsToStart = 4;
  // A variable is tried at all its values if no more of its bits than this are read.
  static constexpr int kEnumeratedBits = 8;
  // How far from each landmark values are tried. The evaluations allowed run out before that.
  static constexpr std::size_t kLongestReach = 64;

  std::uint32_t last_variable(Literal literal) const {
    const std::vector<Read>& reads = circuit_.reads(literal.condition);
    return reads.empty() ? kNoVariable : reads.back().variable;
  }

  // Whether it wants one test both true and false. It uses `values_` to note what is wanted.
  bool contradicts_itself() {
    constexpr Bits kWantedTrue = 1;
    constexpr Bits kWantedFalse = 2;
    values_.assign(circuit_.terms().size(), 0);
    return std::ranges::any_of(literals_, [&](Literal literal) {
      const Circuit::Core core = circuit_.core(literal.condition);
      values_[core.term] |= literal.value != core.negated ? kWantedTrue : kWantedFalse;
      return values_[core.term] == (kWantedTrue | kWantedFalse);
    });
  }

  // Checks the literals that `variable` completes.
  bool holds(std::uint32_t variable) {
    if (variables_.size() > 1) budget_.spend(literals_.size() / 32);
    return std::all_of(literals_.begin(), literals_.end(), [&](Literal literal) {
      if (last_variable(literal) != variable) return true;
      --evaluations_left_;
      budget_.spend(1 + circuit_.cone(literal.condition).size() / 8);
      const std::optional<bool> value = circuit_.evaluate(literal.condition, values_);
      if (!value) exhaustive_ = false;
      return value == literal.value;
    });
  }

  bool assign(std::size_t depth) {
    if (depth == variables_.size()) return true;
    const std::uint32_t variable = variables_[depth].variable;
    const auto works = [&](Bits value) {
      values_[variable] = value;
      return holds(variable) && assign(depth + 1);
    };
    if (works(0)) return true;
    for (const Bits value : candidates(variables_[depth])) {
      if (--evaluations_left_ < 0 || budget_.spent()) {
        exhaustive_ = false;
        break;
      }
      if (value != 0 && works(value)) return true;
    }
    values_[variable] = 0;
    return false;
  }

  std::vector<Bits> candidates(const Read& read) {
    const ValueType& type = circuit_.term(read.variable).type;
    std::vector<Bits> points;
    points.reserve(16);
    bool complete = true;
    for (const Literal literal : literals_) {
      if (!circuit_.reads(literal.condition, read.variable)) continue;
      --evaluations_left_;
      budget_.spend(circuit_.cone(literal.condition).size());
      complete = add_turning_points(circuit_, literal.condition, read.variable, values_, points) &&
                 last_variable(literal) == read.variable && complete;
    }
    if (complete) {
      add_neighbours(type, 1, points);
    } else if (std::popcount(read.bits) <= kEnumeratedBits) {
      points.clear();
      for (Bits bits = read.bits; bits != 0; bits = (bits - 1) & read.bits) points.push_back(bits);
    } else {
      add_landmarks(type, points);
      const std::size_t reach = variables_.size() + 1;
      add_neighbours(type, static_cast<unsigned>(std::min(reach, kLongestReach)), points);
      exhaustive_ = exhaustive_ && reach <= kLongestReach && only_orders();
    }
    budget_.spend(points.size() * (type.is_floating() ? 3 : 1) + literals_.size() / 16);
    sort_by_simplicity(type, points);
    return points;
  }

  bool narrows(const Term& term) const {
    return term.op == Term::Op::convert && term.type.bits < circuit_.term(term.left).type.bits;
  }

  // Every constant, and the ends of the range of every variable and narrowing cast.
  void add_landmarks(const ValueType& type, std::vector<Bits>& points) const {
    for (const Literal literal : literals_) {
      budget_.spend(circuit_.cone(literal.condition).size() / 2);
      for (const std::uint32_t index : circuit_.cone(literal.condition)) {
        const Term& term = circuit_.term(index);
        if (term.type.is_floating() != type.is_floating()) continue;
        if (term.op == Term::Op::constant) {
          points.push_back(extended(term.constant, term.type));
        } else if (!type.is_floating() && (term.op == Term::Op::value || narrows(term))) {
          const Bits half = top_bit(term.type);
          points.push_back(term.type.is_signed() ? half : 2 * half);
          points.push_back(term.type.is_signed() ? 0 - half : 0);
        }
      }
    }
    sort_unique(points);
  }

  // Whether the literals only compare variables and constants. Any inputs that satisfy those can be
  // pushed together, in the same order, until k variables lie within k steps of the landmarks.
  bool only_orders() const {
    const ValueType& first = circuit_.term(variables_.front().variable).type;
    for (const Literal literal : literals_) {
      const std::uint32_t core = circuit_.core(literal.condition).term;
      for (const std::uint32_t index : circuit_.cone(literal.condition)) {
        const Term& term = circuit_.term(index);
        if (index > core || (index == core && term.is_comparison())) continue;
        if ((term.type.is_floating() || first.is_floating()) && term.type != first) return false;
        if (term.operand_count() > 0 && !widens(term, circuit_.terms())) return false;
      }
    }
    return true;
  }

  const Circuit& circuit_;
  const LiteralSet& wanted_;
  std::vector<Literal> literals_;
  std::vector<Read> variables_;
  Assignment& values_;
  Budget& budget_;
  std::int64_t evaluations_left_;
  bool exhaustive_ = true;
};

}  // namespace

Answer try_values(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                  Budget& budget) {
  return Trial(circuit, literals, values, budget).run();
}

std::optional<std::vector<Bits>> telling_values(const Circuit& circuit, const LiteralSet& literals,
                                                Budget& budget) {
  Assignment values;
  return Trial(circuit, literals, values, budget).telling_values();
}

}  // namespace mcdc::advice
