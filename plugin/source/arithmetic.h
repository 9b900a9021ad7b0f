// Expressions over numbers with the rules of C, so that a written test and a compiled one can be
// run on the same values.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "notes/typed_tests.h"

namespace mcdc::source {

struct Number {
  ValueType type;
  std::uint64_t bits = 0;  // of an integer, extended by its sign
  double real = 0;

  bool is_real() const { return type.is_floating(); }
  bool is_true() const { return is_real() ? real != 0 : bits != 0; }
  double as_real() const;
};

Number integer(std::int64_t value, ValueType type);
Number converted(const Number& number, ValueType type);

struct Operation {
  enum class Kind : std::uint8_t {
    variable,
    constant,
    convert,
    select,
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
    less,
    less_equal,
    equal,
  };

  Kind kind = Kind::constant;
  std::uint32_t first = 0;  // an earlier operation; of a variable, its index
  std::uint32_t second = 0;
  std::uint32_t third = 0;
  Number constant{};  // of a conversion, only its type
};

class Arithmetic {
 public:
  explicit Arithmetic(std::uint32_t int_bits)
      : int_{ValueType::Kind::signed_integer, int_bits, 0} {}

  ValueType int_type() const { return int_; }
  const std::vector<Operation>& operations() const { return operations_; }

  // Each returns the index of its result.
  std::uint32_t add(Operation::Kind kind, std::uint32_t first, std::uint32_t second = 0,
                    std::uint32_t third = 0);
  std::uint32_t constant(const Number& number);
  std::uint32_t constant(std::int64_t value) { return constant(integer(value, int_)); }
  std::uint32_t convert(std::uint32_t operand, ValueType type);
  std::uint32_t logical_not(std::uint32_t operand);
  std::uint32_t logical(bool is_or, std::uint32_t left, std::uint32_t right);

  // Nothing where C leaves the result undefined, or it depends on the size of what a pointer
  // points to.
  std::optional<Number> evaluate(std::uint32_t index, std::span<const Number> variables) const;

 private:
  ValueType promoted(ValueType type) const;
  ValueType common_type(ValueType left, ValueType right) const;

  ValueType int_;
  std::vector<Operation> operations_;
};

}  // namespace mcdc::source
