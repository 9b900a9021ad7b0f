#include "support/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace mcdc {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kQuietStart{500};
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

Progress::Progress(std::string activity, std::size_t total)
    : activity_(std::move(activity)),
      total_(total),
      next_update_(is_terminal(STDERR_FILENO) ? Clock::now() + kQuietStart
                                              : Clock::time_point::max()) {}

Progress::~Progress() {
  const std::lock_guard lock(status_line().mutex);
  status_line().erase();
}

void Progress::advance(std::size_t steps) {
  const std::lock_guard lock(status_line().mutex);
  done_ += steps;
  if (Clock::now() < next_update_) return;
  next_update_ = Clock::now() + kUpdateInterval;
  status_line().shown = true;
  (void)std::fputs(fmt::format("\r{}: {}/{}\x1b[K", activity_, done_, total_).c_str(), stderr);
}

}  // namespace mcdc
