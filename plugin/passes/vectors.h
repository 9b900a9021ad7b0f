// The variable that holds a unit's vectors, and the statements that set its bytes.
#pragma once

#include "gcc.h"

namespace mcdc {

// Has libgcov keep the slots as counters, which it ORs into the .gcda. Returns their variable.
// A .gcda with another checksum is discarded.
tree allocate_vectors(std::uint32_t checksum);

// `vectors[first + index] = 1`, where `index` is below `count`.
struct SlotStore {
  tree vectors = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  tree index = nullptr;  // none if the slot is fixed
};

gassign* build_store(const SlotStore& store);

// Stands for a store to a fixed slot until `combine_stores`. It stores no bytes, so GCC takes it to
// cost nothing, and inlines and copies code as it would without the plugin.
gassign* build_placeholder(const SlotStore& store);

// Of a store or a placeholder.
std::optional<SlotStore> as_slot_store(const gimple* statement);

// The byte at `offset` from an address among the slots.
tree slot_at(tree address, HOST_WIDE_INT offset);

}  // namespace mcdc
