// Stores cannot be handed over where paths join. These two rearrange code so that more can.
#pragma once

#include "gcc.h"

namespace mcdc {

// Moves a store that ends every way into a block to that block. That is mostly a loop's test,
// which GCC makes once before the loop and once at its end.
void sink_common_stores(function* body);

// Gives each way into a join its own copy of the little that lies before the next stores.
//
//   [store 1]   [store 2]            [store 1]       [store 2]
//           \   /                        |               |
//          [branch]         ==>      [branch]        [branch]
//           /   \                     /    \          /    \        and then 1 and 2
//   [store 3]   [store 4]           [3]    [4]      [3]    [4]      can be handed over
void separate_short_joins(function* body);

}  // namespace mcdc
