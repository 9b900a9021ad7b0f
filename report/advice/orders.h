// Reasons about the order of integers: `a < b && b <= c && c < a` has a cycle. Trying values is
// slow at that once there are many variables, and so is a solver that works on bits.
#pragma once

#include "advice/circuit.h"
#include "advice/trial.h"

namespace mcdc::advice {

// As try_values. It follows sums with constants; any other term may be anything of its type.
Answer try_orders(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                  Budget& budget);

}  // namespace mcdc::advice
