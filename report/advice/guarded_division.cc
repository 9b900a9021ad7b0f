#include "advice/guarded_division.h"

#include <set>

namespace mcdc::advice {
namespace {

// Whether one of the literals is proved to leave a term no value but 0.
bool forces_zero(const Circuit& circuit, const LiteralSet& literals, std::uint32_t term,
                 Budget& budget) {
  const Term& divisor = circuit.term(term);
  if (budget.spent() || (divisor.op == Term::Op::constant && divisor.constant != 0)) return false;
  budget.spend(circuit.terms().size() * (1 + circuit.size() / 128));
  TypedTests typed = circuit.typed();
  const auto zero = static_cast<std::uint32_t>(typed.terms.size());
  typed.terms.push_back({Term::Op::constant, divisor.type, 0, 0, 0, {}});
  typed.terms.push_back({Term::Op::not_equal, kBooleanType, term, zero, 0, {}});
  typed.tests.push_back(zero + 1);
  const Circuit with_test(typed);
  const Literal is_not_zero{circuit.size(), true};
  for (const Literal literal : literals) {
    // Both read the one variable, so that trying its values is quick and settles it.
    LiteralSet both(with_test.size());
    both.add(literal);
    both.add(is_not_zero);
    Assignment unused;
    if (with_test.reads(both).size() == 1 &&
        try_values(with_test, both, unused, budget) == Answer::infeasible) {
      return true;
    }
  }
  return false;
}

}  // namespace

Answer try_any_quotient(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                        Budget& budget) {
  std::set<std::uint32_t> quotients;
  for (const Literal literal : literals) {
    for (const std::uint32_t index : circuit.cone(literal.condition)) {
      const Term::Op op = circuit.term(index).op;
      if (op == Term::Op::divide || op == Term::Op::remainder) quotients.insert(index);
    }
  }
  std::erase_if(quotients, [&](std::uint32_t index) {
    return !forces_zero(circuit, literals, circuit.term(index).right, budget);
  });
  if (quotients.empty()) return Answer::unknown;
  TypedTests freed = circuit.typed();
  for (const std::uint32_t index : quotients) {
    freed.terms[index] = {Term::Op::value, circuit.term(index).type, 0, 0, 0, {}};
  }
  return try_values(Circuit(freed), literals, values, budget);
}

}  // namespace mcdc::advice
