// Values of one input that may well make a test come true. Trying them settles most questions in
// microseconds, where the solver takes milliseconds, or seconds for floating point.
#pragma once

#include <vector>

#include "generate/state/inputs.h"
#include "generate/terms/circuit.h"

namespace mcdc::generate {

// What the test compares, as the inputs are now.
struct Hints {
  std::vector<SignedBits> integers;
  std::vector<SignedBits> integer_gaps;
  std::vector<double> floats;
  std::vector<double> float_gaps;
  bool has_bit_operations = false;
};

// `evaluator` has just evaluated `test`.
Hints hints_in(const Terms& terms, Evaluator& evaluator, const Circuit& test);

// The plainest first.
std::vector<Bits> guesses_for(const Inputs& inputs, const Variable& variable, Bits now,
                              const Hints& hints);

}  // namespace mcdc::generate
