// Makes the stores that record vectors smaller, in functions that are optimised for size.
#pragma once

#include "gcc.h"

namespace mcdc {

// Call it after the last optimisation of GIMPLE, which would otherwise have to see through it.
void shorten_stores(function* body);

}  // namespace mcdc
