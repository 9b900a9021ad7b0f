// Which source belongs to a function's tree.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/candidates.h"
#include "tree/region.h"

namespace mcdc {

// C parses as it reads, so each function is a region of its own. Of the source map's tokens.
source::Span span_of_c_function(tree function);

// Of the function's body, and of the declarations whose initialisers or default arguments it holds.
source::Inventory inventory_of(Region& region, tree function, const Candidates& candidates);

}  // namespace mcdc
