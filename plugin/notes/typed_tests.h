// What each condition computes, as typed expressions for the solver.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mcdc {

struct ValueType {
  enum class Kind : std::uint8_t { boolean, signed_integer, unsigned_integer, pointer, floating };
  static constexpr Kind kLastKind = Kind::floating;

  Kind kind = Kind::boolean;
  std::uint32_t bits = 1;           // of an integer or pointer; of a floating significand
  std::uint32_t exponent_bits = 0;  // floating only

  bool operator==(const ValueType&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.kind, self.bits, self.exponent_bits); }
};

struct Term {
  enum class Op : std::uint8_t {
    value,  // any value of its type
    constant,
    convert,
    negate,
    bit_not,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    equal,
    not_equal,
    less,
    less_equal,
    unordered,
  };
  static constexpr Op kLastOp = Op::unordered;

  Op op = Op::value;
  ValueType type;
  std::uint32_t left = 0;  // operands: indices of earlier terms
  std::uint32_t right = 0;
  std::uint64_t constant = 0;  // its bits
  std::string name;            // of a value, as the source spells it; empty if it has none

  bool operator==(const Term&) const = default;
  static void fields(auto& self, auto& visit) {
    visit(self.op, self.type, self.left, self.right, self.constant, self.name);
  }
};

// Two reads are the same term only if they are sure to give the same value.
struct TypedTests {
  std::vector<Term> terms;
  // For each condition, the boolean term that is true when its shown text is. Empty when nothing
  // is known: the conditions then count as independent.
  std::vector<std::uint32_t> tests;

  bool operator==(const TypedTests&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.terms, self.tests); }
};

}  // namespace mcdc
