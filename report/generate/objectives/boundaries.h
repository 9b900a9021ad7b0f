// Relational boundaries: a comparison's operands equal, and one step apart on either side.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "generate/subject.h"
#include "generate/terms/terms.h"

namespace mcdc::generate {

// A floating-point step is the larger of `absolute` and `relative` times the larger magnitude.
struct Tolerance {
  double absolute = 1e-5;
  double relative = 0.01;
};

struct Boundary {
  // The compiler has rewritten the comparison, so that its operands are no longer at hand.
  bool is_lost = false;
  std::uint32_t a = 0;  // operands of the function
  std::uint32_t b = 0;
  std::uint32_t type = 0;
  int shift = 0;                        // the written operands differ by a - b + shift
  std::array<std::string, 3> wordings;  // for a difference below, at and above zero
};

// Nothing unless the condition of `probe` compares two numbers.
std::optional<Boundary> find_boundary(const Subject& subject, const ir::Function& function,
                                      const ir::Instruction& probe);

// Whether the operands are a step below, equal, and a step above.
std::array<Value, 3> boundary_tests(Terms& terms, const ir::Type& type, const Boundary& boundary,
                                    Tolerance tolerance, const Value& a, const Value& b);

}  // namespace mcdc::generate
