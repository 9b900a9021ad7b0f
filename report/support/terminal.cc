#include "support/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace mcdc {
namespace {

using Clock = std::chrono::steady_clock;

const Clock::time_point kQuietUntil = Clock::now() + std::chrono::milliseconds(500);
constexpr std::chrono::milliseconds kUpdateInterval{100};

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && variable("TERM") != "dumb"; }

struct StatusLine {
  std::mutex mutex;
  bool shown = false;

  void erase() {
    if (std::exchange(shown, false)) (void)std::fputs("\r\x1b[K", stderr);
  }
};

StatusLine& status_line() {
  static StatusLine line;
  return line;
}

}  // namespace

bool use_color(ColorChoice choice) {
  if (choice != ColorChoice::automatic) return choice == ColorChoice::always;
  return is_terminal(STDOUT_FILENO) && variable("NO_COLOR").empty();
}

void warn(std::string_view message) {
  const std::lock_guard lock(status_line().mutex);
  status_line().erase();
  (void)std::fputs(fmt::format("gcov-mcdc: warning: {}\n", message).c_str(), stderr);
}

Progress::Progress(std::string activity, std::size_t total) {
  if (!is_terminal(STDERR_FILENO)) return;
  shower_ = std::jthread([this, text = std::move(activity), total](const std::stop_token& stop) {
    std::condition_variable_any stopping;
    std::unique_lock lock(status_line().mutex);
    while (!stopping.wait_until(lock, stop, std::max(kQuietUntil, Clock::now() + kUpdateInterval),
                                [&] { return stop.stop_requested(); })) {
      const std::string count = total == 0 ? "" : fmt::format(": {}/{}", done_.load(), total);
      status_line().shown = true;
      (void)std::fputs(fmt::format("\r{}{}\x1b[K", text, count).c_str(), stderr);
    }
    status_line().erase();
  });
}

}  // namespace mcdc
