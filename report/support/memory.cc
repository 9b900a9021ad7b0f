#include "support/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>

namespace mcdc {
namespace {

constexpr int kHeapAhead = 1 << 30;  // what is never touched costs nothing

// Huge pages halve the time of a large report. A small one would only lose memory to them, and
// time where a virtual machine is slow to supply them, so the heap starts without.
void lay_out_heap() {
  constexpr std::ptrdiff_t kInSmallPages = 32 << 20;
  mallopt(M_TOP_PAD, kHeapAhead);
  char* const start = static_cast<char*>(sbrk(0));
  void* volatile const grows_heap = malloc(kInSmallPages);
  free(grows_heap);
  char* const end = static_cast<char*>(sbrk(0));
  if (end - start < kHeapAhead) return;
  madvise(end - kHeapAhead, kHeapAhead, MADV_HUGEPAGE);
}

}  // namespace

// With glibc's defaults, page faults take 40% of a report on SQLite, so freed memory is kept for
// reuse.
void tune_allocator() {
  constexpr int kHeapStep = 64 << 20;
  mallopt(M_MMAP_MAX, 0);  // or blocks over 32 MB would be new pages each time
  mallopt(M_TRIM_THRESHOLD, kHeapAhead + 4 * kHeapStep);
  mallopt(M_MXFAST, 0);
  lay_out_heap();
  mallopt(M_TOP_PAD, kHeapStep);
}

}  // namespace mcdc
