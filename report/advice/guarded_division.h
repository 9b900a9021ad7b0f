// In `n != 0 && x / n > 2`, no inputs can be tried for n being 0, since the quotient may then be
// anything. That idiom alone would make most programs start the solver, which takes as long as a
// small report.
#pragma once

#include "advice/trial.h"

namespace mcdc::advice {

// As try_values, with any value for each quotient whose divisor one of the literals makes 0.
// Unknown if there is no such quotient.
Answer try_any_quotient(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                        Budget& budget);

}  // namespace mcdc::advice
