// Lists as unmeasured what the tree holds, but our tokens do not.
#pragma once

#include "gcc.h"
#include "tree/candidates.h"

namespace mcdc {

// The source came through a pipe, or changed while it was being compiled.
void list_unreadable(tree function);

// The tests in the clauses of OpenMP and OpenACC directives, and in D's string mixins.
void list_tokenless(const Candidates& candidates, tree function);

}  // namespace mcdc
