// Talking to the user: colour, warnings and progress.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace mcdc {

enum class ColorChoice : std::uint8_t { automatic, always, never };

// For standard output. `automatic` wants a terminal that is not dumb, and no $NO_COLOR.
bool use_color(ColorChoice choice);

// Prints "gcov-mcdc: warning: MESSAGE" on standard error.
void warn(std::string_view message);

// One line on standard error, if that is a terminal, once the work has taken half a second.
// It is erased at the end. Several threads may advance it at once.
class Progress {
 public:
  Progress(std::string activity, std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::size_t steps = 1);

 private:
  std::string activity_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace mcdc
