// What a term gives for given operands. Values are held as Term::constant holds them.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "notes/typed_tests.h"

namespace mcdc::advice {

using Bits = std::uint64_t;

inline Bits all_bits(const ValueType& type) {
  return type.is_floating() || type.bits == 64 ? ~Bits{0} : (Bits{1} << type.bits) - 1;
}
inline Bits top_bit(const ValueType& type) { return Bits{1} << (type.bits - 1); }

// An integer's value modulo 2^64.
inline Bits extended(Bits bits, const ValueType& type) {
  return type.is_signed() && (bits & top_bit(type)) != 0 ? bits | ~all_bits(type) : bits;
}

inline double as_real(Bits bits) { return std::bit_cast<double>(bits); }

// The nearest value of a floating type.
inline Bits from_real(double real, const ValueType& type) {
  return std::bit_cast<Bits>(type == kSingleType ? double{static_cast<float>(real)} : real);
}

// Whether it is a conversion that changes no value.
bool widens(const Term& term, const std::vector<Term>& terms);

// Nothing where the result is undefined. `term` must have operands.
std::optional<Bits> compute(const Term& term, const std::vector<Term>& terms, Bits left,
                            Bits right);

}  // namespace mcdc::advice
