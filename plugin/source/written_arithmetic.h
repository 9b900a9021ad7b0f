// Reads tokens as arithmetic. Whatever is no operator on numbers (a name, a call, `p->x`) becomes
// a variable.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "source/arithmetic.h"
#include "source/syntax.h"

namespace mcdc::source {

// What only the compiler knows.
struct Meanings {
  std::function<std::optional<ValueType>(Span)> type_named;
  std::function<std::optional<Number>(std::uint32_t token)> enumerator;
  std::function<bool(Span)> may_vary;
  std::uint32_t long_bits = 64;
};

struct WrittenVariable {
  std::vector<Span> uses;  // each with the same tokens
  bool may_vary = true;    // if not, it is a constant of unknown value, such as a `sizeof`
};

class WrittenArithmetic {
 public:
  WrittenArithmetic(const Syntax& syntax, const Meanings& meanings, Arithmetic& arithmetic)
      : syntax_(syntax), meanings_(meanings), arithmetic_(arithmetic) {}

  // Nothing if it has an operator or a type that is not understood.
  std::optional<std::uint32_t> read(Span span);
  const std::vector<WrittenVariable>& variables() const { return variables_; }

 private:
  std::optional<std::uint32_t> read_operators(Span span);
  std::optional<std::uint32_t> read_binary(Span span, std::uint32_t at);
  std::optional<std::uint32_t> read_unary(Span span);
  std::optional<std::uint32_t> read_cast(Span type, Span operand);
  std::optional<Number> literal(std::uint32_t at) const;
  std::uint32_t variable(Span span);

  const Syntax& syntax_;
  const Meanings& meanings_;
  Arithmetic& arithmetic_;
  std::vector<WrittenVariable> variables_;
};

}  // namespace mcdc::source
