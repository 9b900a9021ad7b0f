// Lists the decisions that the front end made no tree for: in functions that it never instantiated,
// and in initialisers and default arguments that none of the user's functions holds.
#pragma once

#include "tree/region.h"

namespace mcdc {

void list_uncompiled(const Region& region);

}  // namespace mcdc
