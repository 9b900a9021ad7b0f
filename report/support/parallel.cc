#include "support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace mcdc {

unsigned available_jobs() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
  if (count == 0) return;
  std::atomic<std::size_t> next = 1;
  std::mutex mutex;
  std::size_t failed_at = count;
  std::exception_ptr failure;
  const auto take_work = [&](std::size_t first) {
    for (std::size_t index = first; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (index < failed_at) {
          failed_at = index;
          failure = std::current_exception();
        }
      }
    }
  };
  {
    const std::size_t threads = std::min<std::size_t>(count, jobs_or_all(jobs));
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < threads) helpers.emplace_back([&] { take_work(next++); });
    take_work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void Slots::lock() {
  std::unique_lock guard(mutex_);
  freed_.wait(guard, [&] { return free_ != 0; });
  --free_;
}

void Slots::unlock() {
  const std::lock_guard guard(mutex_);
  ++free_;
  freed_.notify_one();
}

}  // namespace mcdc
