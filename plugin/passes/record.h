// Replaces the probes with the code that records vectors: one byte for each path of a decision,
// set by a volatile store as the decision finishes. That needs no lock and no read.
#pragma once

#include "gcc.h"

namespace mcdc {

// Gives slots to the decisions that a function has probes for.
void assign_slots(function* body);

void record_vectors(function* body, tree vectors);

}  // namespace mcdc
