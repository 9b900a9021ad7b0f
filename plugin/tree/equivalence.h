// Whether a compiled test is a written one, its opposite, or another. GCC turns `a > 4 ? 0 : v`
// into `a <= 4 ? v : 0` and `c & 0x80` into `(signed char) c < 0`, and may leave of a decision only
// a neighbour that looks like it. So both are run on the values at which either could change.
#pragma once

#include "gcc.h"
#include "source/arithmetic.h"
#include "tree/region.h"
#include "tree/scope.h"

namespace mcdc {

enum class Likeness : std::uint8_t { unknown, same, opposite, different };

// An expression that holds the test, as written and as compiled. Where the test has a constant of
// unknown value, this may settle which it is.
struct Surroundings {
  source::Span written;
  tree compiled = nullptr;
};

Likeness compare_tests(const Region& region, const Scope& scope, source::Span written,
                       tree compiled, const Surroundings& around = {});

// The value of an expression that has only literals and enumerators.
std::optional<source::Number> written_constant(const source::Syntax& syntax, const Scope& scope,
                                               source::Span written);

}  // namespace mcdc
