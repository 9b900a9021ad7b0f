// Local search for inputs: it takes a test that fails, works out backwards what its operands should
// have been, and changes the inputs to suit. That mends a checksum after its data has changed.
#pragma once

#include "generate/terms/circuit.h"

namespace mcdc::generate {

// Starts from the evaluator's variables. If it succeeds, they make every root of `circuit` true.
bool walk_to_solution(const Terms& terms, Evaluator& evaluator, const Circuit& circuit);

}  // namespace mcdc::generate
