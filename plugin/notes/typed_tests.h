// What each condition computes, as typed expressions for the solver.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace mcdc {

// Integers and pointers have up to 64 bits. A floating type is IEEE single or double.
struct ValueType {
  enum class Kind : std::uint8_t { boolean, signed_integer, unsigned_integer, pointer, floating };
  static constexpr Kind kLastKind = Kind::floating;

  Kind kind = Kind::boolean;
  std::uint32_t bits = 1;           // of an integer or pointer; of a floating significand
  std::uint32_t exponent_bits = 0;  // floating only

  bool is_floating() const { return kind == Kind::floating; }
  bool is_signed() const { return kind == Kind::signed_integer; }
  bool operator==(const ValueType&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.kind, self.bits, self.exponent_bits); }
};

inline constexpr ValueType kBooleanType{};
inline constexpr ValueType kSingleType{ValueType::Kind::floating, 24, 8};
inline constexpr ValueType kDoubleType{ValueType::Kind::floating, 53, 11};

// Integer arithmetic wraps. What C leaves undefined otherwise (division by zero, a shift past the
// width) may give any value. Floating terms are only converted, negated, made absolute or compared.
struct Term {
  enum class Op : std::uint8_t {
    value,  // any value of its type
    constant,
    convert,  // never from a floating type to an integer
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
    minimum,
    maximum,
    absolute,
  };
  static constexpr Op kLastOp = Op::absolute;

  Op op = Op::value;
  ValueType type;
  std::uint32_t left = 0;  // operands: indices of earlier terms
  std::uint32_t right = 0;
  std::uint64_t constant = 0;  // an integer's bits, zero-extended; a floating one's as a double
  std::string name;            // as the source spells a value or an enumerator; may be empty

  int operand_count() const {
    if (op <= Op::constant) return 0;
    return op <= Op::bit_not || op == Op::absolute ? 1 : 2;
  }
  bool is_comparison() const { return op >= Op::equal && op <= Op::unordered; }
  bool is_shift() const { return op == Op::shift_left || op == Op::shift_right; }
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

inline bool well_formed(const ValueType& type) {
  if (type.is_floating()) return type == kSingleType || type == kDoubleType;
  if (type.kind == ValueType::Kind::boolean) return type == kBooleanType;
  return type.kind <= ValueType::kLastKind && type.bits >= 1 && type.bits <= 64 &&
         type.exponent_bits == 0;
}

// Whether `term` could follow the first `earlier` of `terms`: its operands exist and its types fit.
inline bool well_formed(const Term& term, const std::vector<Term>& terms, std::size_t earlier) {
  using Op = Term::Op;
  const ValueType& type = term.type;
  if (term.op > Term::kLastOp || !well_formed(type)) return false;
  if (term.operand_count() == 0) {
    return type.is_floating() || type.bits == 64 || term.constant >> type.bits == 0;
  }
  if (term.left >= earlier || (term.operand_count() == 2 && term.right >= earlier)) return false;
  const ValueType& left = terms[term.left].type;
  if (term.op == Op::convert) return type.is_floating() || !left.is_floating();
  if (term.op == Op::negate || term.op == Op::absolute) return left == type;
  if (term.op == Op::bit_not) return left == type && !type.is_floating();
  const ValueType& right = terms[term.right].type;
  if (term.is_comparison()) {
    return type == kBooleanType && left == right &&
           (term.op != Op::unordered || left.is_floating());
  }
  return !type.is_floating() && left == type &&
         (term.is_shift() ? !right.is_floating() : right == type);
}

inline bool well_formed(const TypedTests& typed, std::size_t conditions) {
  for (std::size_t index = 0; index < typed.terms.size(); ++index) {
    if (!well_formed(typed.terms[index], typed.terms, index)) return false;
  }
  return (typed.tests.empty() || typed.tests.size() == conditions) &&
         std::all_of(typed.tests.begin(), typed.tests.end(), [&](std::uint32_t test) {
           return test < typed.terms.size() && typed.terms[test].type == kBooleanType;
         });
}

}  // namespace mcdc
