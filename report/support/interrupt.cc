#include "support/interrupt.h"

#include <csignal>
#include <filesystem>
#include <thread>

namespace mcdc {

Leftovers& leftovers() {
  // Never destroyed, because a signal may come while the program exits.
  static auto* const kAll = new Leftovers;
  return *kAll;
}

void clean_up_at_interrupt() {
  sigset_t watched;
  sigemptyset(&watched);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&watched, number);  // as under nohup
  }
  // With SIGXFSZ blocked, a write past `ulimit -f` fails as on a full disk.
  sigset_t blocked = watched;
  sigaddset(&blocked, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
  std::thread([watched] {
    int number = 0;
    sigwait(&watched, &number);
    const std::lock_guard lock(leftovers().mutex);
    for (const int group : leftovers().process_groups) kill(-group, SIGKILL);
    std::error_code ignored;
    for (const std::string& path : leftovers().paths) std::filesystem::remove_all(path, ignored);
    (void)std::signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watched, nullptr);
    (void)std::raise(number);
  }).detach();
}

}  // namespace mcdc
