// Spreading independent work over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace mcdc {

// The processors that this program may use.
unsigned available_jobs();

// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads; 0 is available_jobs(). After an
// exception no more calls start, and the one from the lowest index is thrown again.
// The calling thread does the first, and so reuses the memory that it has freed.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace mcdc
