// Works out the constant part of what gcov's condition coverage computes. GCC leaves that to the
// optimisers, so at -O0 it is compiled and run, and takes longer than all that the plugin adds.
//
//   t = 0 | 1; keep = ~0
//   counter[0] |= t & keep        becomes     counter[0] |= 1
//   counter[1] |= 0 & keep
#pragma once

#include "gcc.h"

namespace mcdc {

// After the profile pass. The counters end with the values that they would have had.
void fold_condition_counters(function* body);

}  // namespace mcdc
