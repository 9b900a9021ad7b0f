// Concrete scalars of the target: up to 128 bits, with a width kept beside them.
#pragma once

#include <bit>
#include <cstdint>

namespace mcdc::generate {

using Bits = __uint128_t;
using SignedBits = __int128_t;

inline constexpr unsigned kMostBits = 128;

constexpr Bits all_ones(unsigned width) {
  return width >= kMostBits ? ~Bits{0} : (Bits{1} << width) - 1;
}

constexpr Bits sign_bit(unsigned width) { return all_ones(width) ^ all_ones(width) >> 1; }

constexpr SignedBits as_signed(Bits bits, unsigned width) {
  return static_cast<SignedBits>((bits & sign_bit(width)) != 0 ? bits | ~all_ones(width) : bits);
}

constexpr SignedBits as_number(Bits bits, unsigned width, bool is_signed) {
  return is_signed ? as_signed(bits, width) : static_cast<SignedBits>(bits);
}

// `width` is 32 or 64.
constexpr double as_floating(Bits bits, unsigned width) {
  return width == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                     : std::bit_cast<double>(static_cast<std::uint64_t>(bits));
}

template <class Number>
constexpr Bits floating_bits(Number number, unsigned width) {
  return width == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                     : std::bit_cast<std::uint64_t>(static_cast<double>(number));
}

}  // namespace mcdc::generate
