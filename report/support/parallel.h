// Spreading independent work over threads.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>

namespace mcdc {

// The processors that this program may use.
unsigned available_jobs();
inline unsigned jobs_or_all(unsigned jobs) { return jobs == 0 ? available_jobs() : jobs; }

// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads; 0 is available_jobs(). After an
// exception no more calls start, and the one from the lowest index is thrown again.
// The calling thread does the first, and so reuses the memory that it has freed.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

// A lock that so many threads can hold at once. GCC 12's std::counting_semaphore can miss a
// wake-up.
class Slots {
 public:
  explicit Slots(unsigned count) : free_(count) {}

  void lock();
  void unlock();

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  unsigned free_;
};

}  // namespace mcdc
