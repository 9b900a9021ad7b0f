// Replaces the probes with the code that records vectors: one byte for each path of a decision,
// set by a volatile store as the decision finishes. That needs no lock and no read.
#pragma once

#include "gcc.h"

namespace mcdc {

// Gives slots to the decisions that a function has probes for.
void assign_slots(function* body);

// Has libgcov keep the slots as counters, which it ORs into the .gcda. Returns their variable.
// A .gcda with another checksum is discarded.
tree allocate_vectors(std::uint32_t checksum);

bool is_vectors(const_tree node);

// Marks a reference to one of their bytes as volatile and safe, and returns it.
tree as_slot(tree reference);

void record_vectors(function* body, tree vectors);

}  // namespace mcdc
