// The tables that tell libgcov, or plugin/runtime, where a unit's counters are.
#pragma once

namespace mcdc {

// GCC makes them writable, which costs a small unit more RAM than its vectors do.
void keep_tables_out_of_ram();

}  // namespace mcdc
