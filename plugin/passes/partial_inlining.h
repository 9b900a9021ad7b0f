// GCC splits a function's quick exit from its slow rest, so that callers can inline the first. With
// --coverage it does not, because gcov's counts would go astray. Lean mode has none.
#pragma once

#include "gcc.h"

namespace mcdc {

// Only once the probes are gone: a decision's path number cannot follow it into another function.
void split_for_partial_inlining(function* body);

}  // namespace mcdc
