// Lists the decisions in functions that the front end made no tree for.
#pragma once

#include "tree/region.h"

namespace mcdc {

void list_uncompiled_functions(const Region& region);

}  // namespace mcdc
