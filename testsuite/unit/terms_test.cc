// Proofs rest on terms meaning the same after simplification, and the same to Z3.
#include "generate/terms/terms.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "generate/terms/circuit.h"
#include "generate/terms/solver.h"

namespace mcdc::generate {
namespace {

constexpr std::array kTermWidths{1U, 5U, 8U, 16U, 32U, 64U};

Bits edgy_number(std::mt19937_64& random) {
  const Bits power = Bits{1} << random() % 65;
  const std::array<Bits, 6> choices{random() % 4, power,          power - 1,
                                    -power,       random() % 300, random()};
  return choices.at(random() % choices.size());
}

// The shape depends on `random` alone. Over constants, nothing is simplified.
Value random_term(Terms& terms, std::mt19937_64& random, const std::array<Value, 2>& inputs,
                  unsigned width, int depth) {
  const auto operand = [&](unsigned its_width) {
    return random_term(terms, random, inputs, its_width, depth - 1);
  };
  const auto pick = [&](Fn first, Fn last) {
    const auto count = static_cast<unsigned>(last) - static_cast<unsigned>(first) + 1;
    return static_cast<Fn>(static_cast<unsigned>(first) + random() % count);
  };
  const unsigned other_width = kTermWidths.at(random() % kTermWidths.size());
  const bool coin = random() % 2 == 0;
  const std::uint64_t shape = random() % (depth <= 0 ? 2 : 9);
  if (shape == 0) return constant(edgy_number(random), width);
  if (shape == 1) return terms.resize(inputs.at(random() % 2), width, coin);
  const Value a = operand(shape <= 3 ? other_width : width);
  switch (shape) {
    case 2:
      return terms.resize(a, width, coin);
    case 3: {
      const Value b = operand(other_width);
      return terms.resize(terms.apply(pick(Fn::product_fits, Fn::signed_less), a, b), width, false);
    }
    case 4: {
      const Value test = operand(1);
      return terms.select(test, coin ? terms.negation(a) : a, operand(width));
    }
    case 5: {
      const Value joined = terms.concatenate(a, operand(other_width));
      return terms.extract(joined, static_cast<unsigned>(random() % (other_width + 1)), width);
    }
    default: {
      const Value b = operand(width);
      return terms.apply(pick(Fn::add, Fn::signed_shift_right), a, b);
    }
  }
}

TEST(Terms, MeanTheSameForOtherInputsAndToTheSolver) {
  Terms terms;
  Evaluator evaluator(terms);
  Solver solver(terms);
  for (unsigned seed = 0; seed < 20'000; ++seed) {
    std::mt19937_64 values(~seed);
    const std::array variables{terms.variable(0, edgy_number(values), 8),
                               terms.variable(1, edgy_number(values), 32)};
    const std::array numbers{constant(edgy_number(values), 8), constant(edgy_number(values), 32)};
    const unsigned width = kTermWidths.at(seed % kTermWidths.size());
    std::mt19937_64 shape(seed);
    std::mt19937_64 same_shape(seed);
    const Value built = random_term(terms, shape, variables, width, 4);
    const Value expected = random_term(terms, same_shape, numbers, width, 4);

    const TermId term = terms.term_of(built);
    const Circuit circuit = evaluator.circuit_of({term});
    evaluator[variables[0].term] = numbers[0].bits;
    evaluator[variables[1].term] = numbers[1].bits;
    evaluator.holds(circuit);
    ASSERT_TRUE(evaluator[term] == expected.bits) << "seed " << seed;

    if (seed % 41 != 0) continue;
    const Circuit differs =
        evaluator.circuit_of({terms.equal(variables[0], numbers[0].bits).term,
                              terms.equal(variables[1], numbers[1].bits).term,
                              terms.term_of(terms.negation(terms.equal(built, expected.bits)))});
    ASSERT_EQ(solver.solve(differs, true, Deadline::max()).answer, Answer::impossible)
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace mcdc::generate
