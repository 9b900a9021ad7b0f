#include "support/memory.h"

#include <malloc.h>

namespace mcdc {

// With glibc's defaults, page faults take 40% of a report on SQLite, so freed memory is kept for
// reuse. Huge pages are no help: a virtual machine can take twice the whole run to supply them.
void tune_allocator() {
  constexpr int kHeapStep = 64 << 20;  // what is never touched costs nothing
  mallopt(M_MMAP_MAX, 0);              // or blocks over 32 MB would be new pages each time
  mallopt(M_TRIM_THRESHOLD, 4 * kHeapStep);
  mallopt(M_TOP_PAD, kHeapStep);
  mallopt(M_MXFAST, 0);
}

}  // namespace mcdc
