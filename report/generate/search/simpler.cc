#include "generate/search/simpler.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <vector>

namespace mcdc::generate {
namespace {

constexpr int kSmallestTried = 8;  // each integer up to this is tried, before any search
constexpr int kMostDigits = 17;    // they tell any two doubles apart

// The value nearest to zero that is accepted, if all those between it and `value` are.
Bits bisect_toward_zero(const ir::Type& type, Bits value,
                        const std::function<bool(Bits)>& accepts) {
  SignedBits refused = 0;
  SignedBits accepted = rank_of(type, value);
  while (accepted - refused > 1 || accepted - refused < -1) {
    const SignedBits middle = refused + (accepted - refused) / 2;
    (accepts(value_at_rank(type, middle)) ? accepted : refused) = middle;
  }
  return value_at_rank(type, accepted);
}

Bits simplest_integer(const ir::Type& type, Bits value, const std::function<bool(Bits)>& accepts) {
  const auto is_better = [&](SignedBits number) {
    const Bits bits = value_at_rank(type, number);
    return rank_of(type, bits) == number && (bits == value || accepts(bits));
  };
  for (const ir::Enumerator& enumerator : type.enumerators) {
    if (is_better(enumerator.value)) return value_at_rank(type, enumerator.value);
  }
  for (int small = 0; small <= kSmallestTried; ++small) {
    if (is_better(small)) return static_cast<Bits>(small);
  }
  if (is_better(-1)) return all_ones(type.bits);
  if (type.bits > 64) return value;
  value = bisect_toward_zero(type, value, accepts);
  // Flags are plainest with few bits set.
  for (Bits bit = sign_bit(type.bits); bit != 0 && rank_of(type, value) > 0; bit >>= 1) {
    if ((value & bit) != 0 && accepts(value ^ bit)) value ^= bit;
  }
  return value;
}

Bits simplest_floating(const ir::Type& type, Bits value, const std::function<bool(Bits)>& accepts) {
  const auto is_better = [&](double number) {
    const Bits bits = floating_bits(number, type.bits);
    return bits == value || accepts(bits);
  };
  for (const double plain : {0.0, 1.0, -1.0, 2.0, 0.5, 10.0, -10.0, 100.0, -100.0}) {
    if (is_better(plain)) return floating_bits(plain, type.bits);
  }
  const double given = as_floating(value, type.bits);
  if (std::isnan(given)) return is_better(NAN) ? floating_bits(NAN, type.bits) : value;
  // A tiny number is no plainer than a larger one.
  const double nearest = std::fabs(given) > 1
                             ? as_floating(bisect_toward_zero(type, value, accepts), type.bits)
                             : given;
  if (std::isinf(nearest) || nearest == 0) return value;
  const int magnitude = static_cast<int>(std::floor(std::log10(std::fabs(nearest))));
  for (int exponent = 0; exponent > magnitude; --exponent) {
    const double power = std::copysign(std::pow(10.0, exponent), nearest);
    if (is_better(power)) return floating_bits(power, type.bits);
  }
  // Whole numbers near the edge come before rounder ones far from it.
  const int first_digits = magnitude >= 0 && magnitude < 6 ? magnitude + 1 : 1;
  for (int digits = first_digits; digits <= kMostDigits; ++digits) {
    const double unit = std::pow(10.0, magnitude - digits + 1);
    for (const double step : {0.0, unit, -unit}) {
      const std::string rounded = fmt::format("{:.{}e}", nearest + step, digits - 1);
      const double number = std::strtod(rounded.c_str(), nullptr);
      if (is_better(number)) return floating_bits(number, type.bits);
    }
  }
  return value;
}

}  // namespace

SignedBits rank_of(const ir::Type& type, Bits value) {
  if (type.kind != ir::Type::Kind::floating) return as_number(value, type.bits, type.is_signed);
  const auto magnitude = static_cast<SignedBits>(value & ~sign_bit(type.bits));
  return (value & sign_bit(type.bits)) != 0 ? -magnitude : magnitude;
}

Bits value_at_rank(const ir::Type& type, SignedBits rank) {
  const bool has_sign_apart = type.kind == ir::Type::Kind::floating && rank < 0;
  return (has_sign_apart ? static_cast<Bits>(-rank) | sign_bit(type.bits)
                         : static_cast<Bits>(rank)) &
         all_ones(type.bits);
}

bool is_allowed(const Inputs& inputs, const Variable& variable, Bits value) {
  const ir::Type& type = inputs.type_of(variable);
  const std::optional<Interval>& interval = variable.interval;
  if (variable.target != 0) {
    if (value == 0) return !type.is_reference && (!interval || interval->low == 0);
    return value == inputs.object(variable.target).base && (!interval || interval->high != 0);
  }
  const SignedBits rank = rank_of(type, value);
  if (interval)
    return rank >= rank_of(type, interval->low) && rank <= rank_of(type, interval->high);
  if (type.enum_bits == 0 || type.enum_bits >= type.bits) return true;
  return rank == as_number(value & all_ones(type.enum_bits), type.enum_bits, type.is_signed);
}

Bits simplest_value(const Inputs& inputs, const Variable& variable, Bits value,
                    const std::function<bool(Bits)>& accepts) {
  const auto is_fine = [&](Bits other) {
    return is_allowed(inputs, variable, other) && accepts(other);
  };
  if (value == variable.usual || is_fine(variable.usual)) return variable.usual;
  const ir::Type& type = inputs.type_of(variable);
  if (type.kind == ir::Type::Kind::floating) return simplest_floating(type, value, is_fine);
  if (variable.target == 0) return simplest_integer(type, value, is_fine);
  for (const Bits plain : {Bits{0}, Bits{inputs.object(variable.target).base}}) {
    if (plain == value || is_fine(plain)) return plain;
  }
  // Keep the object, and move toward its start.
  const Bits base = inputs.object(inputs.object_at(value)).base;
  const std::uint64_t stride = inputs.stride_of(type);
  const ir::Type index{.kind = ir::Type::Kind::integer, .bits = 32};
  const auto is_fine_at = [&](Bits element) {
    return element * stride < value - base && accepts(base + element * stride);
  };
  return base + stride * simplest_integer(index, (value - base) / stride, is_fine_at);
}

}  // namespace mcdc::generate
