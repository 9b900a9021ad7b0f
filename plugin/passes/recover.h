// Reads each marked decision back from the CFG, and turns its markers into probes.
#pragma once

#include "gcc.h"

namespace mcdc {

void recover_decisions(function* body);

// Settles the marked decisions that no CFG held.
void list_unrecovered_decisions();

}  // namespace mcdc
