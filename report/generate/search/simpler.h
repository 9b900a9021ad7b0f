// Makes an input's value as plain as some test of it allows.
#pragma once

#include <functional>

#include "generate/state/inputs.h"

namespace mcdc::generate {

// `accepts` is true of `value`, and of the result.
Bits simplest_value(const Inputs& inputs, const Variable& variable, Bits value,
                    const std::function<bool(Bits)>& accepts);

// Whether `variable` may hold `value`, as far as its type and the user say.
bool is_allowed(const Inputs& inputs, const Variable& variable, Bits value);

// Places the values of a type on one line, in their order, and back.
SignedBits rank_of(const ir::Type& type, Bits value);
Bits value_at_rank(const ir::Type& type, SignedBits rank);

}  // namespace mcdc::generate
