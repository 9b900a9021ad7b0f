// Notes which of our conditions each of gcov's is, just before the profile pass numbers them.
#pragma once

#include "gcc.h"

namespace mcdc {

void tie_to_gcov(function* body);

}  // namespace mcdc
