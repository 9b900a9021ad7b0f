// Keeps the front ends from optimising the user's functions before their conditions are marked.
// When optimising they turn `x >= 2 && x < 4` into one test while they parse it.
#pragma once

#include "gcc.h"

namespace mcdc {

void keep_decisions_while_parsing(const char* plugin_name);

// Lets the front end fold the current function, whose conditions are marked.
void optimise_again();

bool front_end_optimises();

}  // namespace mcdc
