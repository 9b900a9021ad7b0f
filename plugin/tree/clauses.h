// Lists the decisions in the clauses of OpenMP and OpenACC directives, whose tokens we do not have.
#pragma once

#include "gcc.h"

namespace mcdc {

void list_clauses(tree first_clause, tree function);

}  // namespace mcdc
