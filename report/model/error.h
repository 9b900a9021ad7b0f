// Failures that the user can act on. `main` prints the message and exits with the status.
#pragma once

#include <stdexcept>
#include <string>

namespace mcdc {

enum class ExitStatus { done = 0, usage = 1, below_gate = 8, bad_input = 64, cannot_write = 128 };

class Error : public std::runtime_error {
 public:
  Error(ExitStatus status, const std::string& message);
  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

}  // namespace mcdc
