// Keeps what each condition computes, for the reporter's proofs about coupling.
#pragma once

#include "gcc.h"

namespace mcdc {

// Sets notes::Decision::typed for the decisions that `body` probes. Needs SSA form.
void keep_typed_tests(function* body);

}  // namespace mcdc
