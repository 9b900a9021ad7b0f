// What must not outlive the program when a signal ends it.
#pragma once

#include <mutex>
#include <set>
#include <string>

namespace mcdc {

struct Leftovers {
  std::mutex mutex;  // an interrupt waits for whoever holds it
  std::set<std::string> paths;
  std::set<int> process_groups;
};

Leftovers& leftovers();

// Call before any thread starts. SIGINT, SIGTERM and SIGHUP then remove the leftovers first.
void clean_up_at_interrupt();

}  // namespace mcdc
