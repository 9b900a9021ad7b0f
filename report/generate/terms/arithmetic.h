// What the instructions that only compute mean, bit for bit.
#pragma once

#include <array>

#include "export/program.h"
#include "generate/terms/terms.h"

namespace mcdc::generate {

struct Computed {
  Value value;
  Value is_defined = constant(1, 1);
  const char* fault = "";  // what happens otherwise
};

inline bool is_arithmetic(ir::Op op) { return op <= ir::Op::difference; }

// `from` is the type of the first operand. Pointers count as numbers here.
Computed compute(Terms& terms, const ir::Instruction& instruction, const ir::Type& from,
                 const ir::Type& to, const std::array<Value, 3>& operands);

Value is_less(Terms& terms, const ir::Type& type, const Value& a, const Value& b);

Value floating_magnitude(Terms& terms, const Value& number);

}  // namespace mcdc::generate
