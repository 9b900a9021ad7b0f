// Where a store may leave its slot to the next one: wherever that is sure to come before anything
// can look at the vectors, clear them, or leave the function.
//
//   [store 1] --> [branch] --> [x = y; store 2]       1 may be left to 2 and 3,
//                          \-> [store 3; call]        but 3 must be made before the call
//
// Handing over never passes a block with two ways in, so the later store proves the earlier one,
// and a loop cannot go round with a vector still unwritten.
#pragma once

#include "gcc.h"

namespace mcdc {

// The stores to fixed slots that a block ends with, last first.
std::vector<gimple*> trailing_stores(basic_block block);

// Knows the blocks that there are when it is made.
class Handover {
 public:
  explicit Handover(std::span<const basic_block> in_order);

  // Whether every way on from the start of a block meets a store that can take over.
  bool taken_in(basic_block block) const { return takers_.contains(block); }
  // Whether a statement is a store that may be left to later ones.
  bool may_hand_over(gimple* statement) const;

 private:
  bool taken_from(gimple_stmt_iterator at) const;

  std::unordered_set<basic_block> takers_;
};

// Taking over needs a joint slot for each slot that a store may set.
inline constexpr std::uint32_t kWidestTaker = 2;

}  // namespace mcdc
