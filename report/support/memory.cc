#include "support/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace mcdc {

// With glibc's defaults, page faults take 40% of a report on SQLite. So freed memory is kept for
// reuse, and the heap is laid out ahead in huge pages. Memory that is never touched costs nothing.
void tune_allocator() {
  constexpr int kLargestFromHeap = 32 << 20;  // the most that glibc accepts
  constexpr int kHeapStep = 256 << 20;
  constexpr std::uintptr_t kHugePage = 2 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestFromHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapStep);
  mallopt(M_TOP_PAD, kHeapStep);
  const auto old_end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  void* volatile const grows_heap = malloc(kHugePage);
  free(grows_heap);
  const auto end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  const std::uintptr_t begin = (old_end / kHugePage + 1) * kHugePage;
  if (begin < end) madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
}

}  // namespace mcdc
