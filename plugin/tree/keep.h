// Keeps the front ends from optimising the user's functions before their conditions are marked.
// When optimising they turn `x >= 2 && x < 4` into one test while they parse it.
#pragma once

#include "gcc.h"

namespace mcdc {

void keep_decisions_while_parsing();

// Ends that for the current function, whose conditions are marked.
void optimise_again();

// Whether the front end was optimising when it built the expressions of a function.
bool was_optimised(tree function);

}  // namespace mcdc
