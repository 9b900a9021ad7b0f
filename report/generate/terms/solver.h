// Asks Z3 whether terms can all be true.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "generate/terms/circuit.h"
#include "generate/terms/terms.h"

namespace mcdc::generate {

using Deadline = std::chrono::steady_clock::time_point;

inline bool has_passed(Deadline deadline) { return std::chrono::steady_clock::now() >= deadline; }

enum class Answer : std::uint8_t { possible, impossible, unknown };

struct Binding {
  TermId variable = 0;
  Bits value = 0;
};

struct Solution {
  Answer answer = Answer::unknown;
  std::vector<Binding> values;  // of the variables that matter
};

class Solver {
 public:
  explicit Solver(const Terms& terms);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  // Gives up after a fixed amount of work, or at the deadline.
  Solution solve(const Circuit& circuit, bool may_take_long, Deadline deadline);

  // In the units of Evaluator::effort.
  std::uint64_t effort() const { return effort_; }

 private:
  class Translation;

  const Terms& terms_;
  std::unique_ptr<Translation> translation_;  // made on first use: most small functions need none
  std::uint64_t effort_ = 0;
};

}  // namespace mcdc::generate
