// Bounds on a term that its form alone gives. They settle most overflow checks on promoted bytes
// and halfwords, and many comparisons, at no cost to the solver.
#pragma once

#include <cstdint>
#include <optional>

#include "generate/terms/bits.h"

namespace mcdc::generate {

struct Node;

// Of the bits read as a signed number. For more than 64 bits it says nothing.
struct SignedRange {
  std::int64_t low = 0;
  std::int64_t high = 0;
};

SignedRange range_of_node(const Node& node, SignedRange a, SignedRange b, SignedRange c);

// Whether an addition, subtraction or multiplication is sure not to overflow.
bool is_exact(const Node& node, SignedRange a, SignedRange b);

// The result of a comparison, if the ranges leave only one.
std::optional<bool> decide(const Node& node, SignedRange a, SignedRange b);

}  // namespace mcdc::generate
