#include "source/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace mcdc::source {
namespace {

using OperationKind = Operation::Kind;

std::optional<double> real_result(OperationKind kind, double left, double right) {
  if (kind == OperationKind::add) return left + right;
  if (kind == OperationKind::subtract) return left - right;
  if (kind == OperationKind::multiply) return left * right;
  if (kind == OperationKind::divide && right != 0) return left / right;
  return {};
}

// Nothing if it overflows `Integer`, or divides by zero.
template <class Integer>
std::optional<Integer> integer_result(OperationKind kind, Integer left, Integer right) {
  Integer result = 0;
  bool overflows = false;
  if (kind == OperationKind::add) overflows = __builtin_add_overflow(left, right, &result);
  if (kind == OperationKind::subtract) overflows = __builtin_sub_overflow(left, right, &result);
  if (kind == OperationKind::multiply) overflows = __builtin_mul_overflow(left, right, &result);
  if (kind == OperationKind::bit_and) result = left & right;
  if (kind == OperationKind::bit_or) result = left | right;
  if (kind == OperationKind::bit_xor) result = left ^ right;
  if (kind == OperationKind::divide || kind == OperationKind::remainder) {
    if (right == 0 || (std::is_signed_v<Integer> && std::cmp_equal(left, INT64_MIN))) return {};
    result = kind == OperationKind::divide ? left / right : left % right;
  }
  if (overflows && std::is_signed_v<Integer>) return {};
  return result;
}

// Both have one type.
std::optional<Number> apply(OperationKind kind, const Number& left, const Number& right) {
  if (left.type.kind == ValueType::Kind::pointer) return {};
  if (left.is_real()) {
    const std::optional<double> result = real_result(kind, left.real, right.real);
    return result ? std::optional(converted({left.type, 0, *result}, left.type)) : std::nullopt;
  }
  if (!left.type.is_signed()) {
    const auto result = integer_result(kind, left.bits, right.bits);
    return result ? std::optional(integer(static_cast<std::int64_t>(*result), left.type))
                  : std::nullopt;
  }
  const auto result = integer_result(kind, static_cast<std::int64_t>(left.bits),
                                     static_cast<std::int64_t>(right.bits));
  if (!result || integer(*result, left.type).bits != static_cast<std::uint64_t>(*result)) return {};
  return integer(*result, left.type);
}

std::optional<Number> shifted(OperationKind kind, const Number& value, const Number& count) {
  if (value.is_real() || count.is_real() || count.bits >= value.type.bits) return {};
  if (kind == OperationKind::shift_left) {
    return integer(static_cast<std::int64_t>(value.bits << count.bits), value.type);
  }
  return integer(value.type.is_signed() ? static_cast<std::int64_t>(value.bits) >> count.bits
                                        : static_cast<std::int64_t>(value.bits >> count.bits),
                 value.type);
}

bool compares(OperationKind kind, const Number& left, const Number& right) {
  const auto holds = [&](auto first, auto second) {
    return kind == OperationKind::less    ? first < second
           : kind == OperationKind::equal ? first == second
                                          : first <= second;
  };
  if (left.is_real()) return holds(left.real, right.real);
  if (!left.type.is_signed()) return holds(left.bits, right.bits);
  return holds(static_cast<std::int64_t>(left.bits), static_cast<std::int64_t>(right.bits));
}

}  // namespace

double Number::as_real() const {
  if (is_real()) return real;
  return type.is_signed() ? static_cast<double>(static_cast<std::int64_t>(bits))
                          : static_cast<double>(bits);
}

Number integer(std::int64_t value, ValueType type) {
  const std::uint32_t unused = 64 - std::clamp(type.bits, 1U, 64U);
  const std::uint64_t high = static_cast<std::uint64_t>(value) << unused;
  return {type, type.is_signed()
                    ? static_cast<std::uint64_t>(static_cast<std::int64_t>(high) >> unused)
                    : high >> unused};
}

Number converted(const Number& number, ValueType type) {
  constexpr double kLargestInteger = 9e18;
  if (type.kind == ValueType::Kind::boolean) return {type, number.is_true() ? 1U : 0U};
  if (type.is_floating()) {
    const double real = number.as_real();
    return {type, 0, type == kSingleType ? static_cast<float>(real) : real};
  }
  if (!number.is_real()) return integer(static_cast<std::int64_t>(number.bits), type);
  return integer(
      std::abs(number.real) < kLargestInteger ? static_cast<std::int64_t>(number.real) : 0, type);
}

std::uint32_t Arithmetic::add(Operation::Kind kind, std::uint32_t first, std::uint32_t second,
                              std::uint32_t third) {
  operations_.push_back({kind, first, second, third});
  return static_cast<std::uint32_t>(operations_.size()) - 1;
}

std::uint32_t Arithmetic::constant(const Number& number) {
  const std::uint32_t index = add(OperationKind::constant, 0);
  operations_.back().constant = number;
  return index;
}

std::uint32_t Arithmetic::convert(std::uint32_t operand, ValueType type) {
  const std::uint32_t index = add(OperationKind::convert, operand);
  operations_.back().constant.type = type;
  return index;
}

std::uint32_t Arithmetic::logical_not(std::uint32_t operand) {
  return add(OperationKind::equal, operand, constant(0));
}

std::uint32_t Arithmetic::logical(bool is_or, std::uint32_t left, std::uint32_t right) {
  const std::uint32_t truth = convert(right, ValueType{});
  const std::uint32_t decided = constant(is_or ? 1 : 0);
  return add(OperationKind::select, left, is_or ? decided : truth, is_or ? truth : decided);
}

ValueType Arithmetic::promoted(ValueType type) const {
  const bool stays = type.is_floating() || type.kind == ValueType::Kind::pointer;
  return stays || type.bits >= int_.bits ? type : int_;
}

ValueType Arithmetic::common_type(ValueType left, ValueType right) const {
  const auto rank = [](ValueType type) {
    return std::tuple(type.is_floating(), type.kind == ValueType::Kind::pointer, type.bits,
                      !type.is_signed());
  };
  return rank(promoted(left)) < rank(promoted(right)) ? promoted(right) : promoted(left);
}

std::optional<Number> Arithmetic::evaluate(std::uint32_t index,
                                           std::span<const Number> variables) const {
  const Operation& operation = operations_[index];
  if (operation.kind == OperationKind::variable) return variables[operation.first];
  if (operation.kind == OperationKind::constant) return operation.constant;
  const std::optional<Number> first = evaluate(operation.first, variables);
  if (!first) return {};
  if (operation.kind == OperationKind::convert) return converted(*first, operation.constant.type);
  const std::optional<Number> second = evaluate(operation.second, variables);
  if (operation.kind == OperationKind::select) {
    const std::optional<Number> third = evaluate(operation.third, variables);
    const std::optional<Number>& chosen = first->is_true() ? second : third;
    return second && third ? converted(*chosen, common_type(second->type, third->type)) : chosen;
  }
  if (!second) return {};
  if (operation.kind == OperationKind::shift_left || operation.kind == OperationKind::shift_right) {
    return shifted(operation.kind, converted(*first, promoted(first->type)), *second);
  }
  const ValueType type = common_type(first->type, second->type);
  const Number left = converted(*first, type);
  const Number right = converted(*second, type);
  if (operation.kind < OperationKind::less) return apply(operation.kind, left, right);
  return integer(compares(operation.kind, left, right) ? 1 : 0, int_);
}

}  // namespace mcdc::source
