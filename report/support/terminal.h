// Talking to the user: colour, warnings and progress.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>

namespace mcdc {

enum class ColorChoice : std::uint8_t { automatic, always, never };

// For standard output. `automatic` wants a terminal that is not dumb, and no $NO_COLOR.
bool use_color(ColorChoice choice);

// Prints "gcov-mcdc: warning: MESSAGE" on standard error.
void warn(std::string_view message);

// One line on standard error, if that is a terminal, once the program has run for half a second.
// It is erased at the end. Several threads may advance it at once.
class Progress {
 public:
  // Without a total, it shows the activity alone.
  explicit Progress(std::string activity, std::size_t total = 0);

  void advance(std::size_t steps = 1) { done_ += steps; }

 private:
  std::atomic<std::size_t> done_ = 0;
  std::jthread shower_;  // so that one long step shows too
};

}  // namespace mcdc
