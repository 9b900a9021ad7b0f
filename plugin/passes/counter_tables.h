// The tables that tell libgcov, or plugin/runtime, where a unit's counters are.
#pragma once

#include <cstdint>

namespace mcdc {

// GCC makes them writable, which costs a small unit more RAM than its vectors do.
void keep_tables_out_of_ram();

// Replaces the checksum that `allocate_vectors` was given. The tables must not be written yet.
void change_data_checksum(std::uint32_t checksum);

}  // namespace mcdc
