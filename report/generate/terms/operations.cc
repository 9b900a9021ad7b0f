// What each operation of a term gives on concrete bits.
#include <cmath>

#include "generate/terms/terms.h"

namespace mcdc::generate {
namespace {

double round_floating(double number, Rounding rounding) {
  switch (rounding) {
    case Rounding::down:
      return std::floor(number);
    case Rounding::up:
      return std::ceil(number);
    case Rounding::toward_zero:
      return std::trunc(number);
    case Rounding::half_away:
      return std::round(number);
    default:
      return std::nearbyint(number);
  }
}

// A double holds enough bits that rounding twice gives a float's exact sum, product or root.
Bits evaluate_floating(const Node& node, Bits a, Bits b) {
  const double x = as_floating(a, node.operand_width);
  const double y = as_floating(b, node.operand_width);
  switch (node.fn) {
    case Fn::float_equal:
      return x == y ? 1 : 0;
    case Fn::float_less:
      return x < y ? 1 : 0;
    case Fn::float_less_equal:
      return x <= y ? 1 : 0;
    case Fn::float_is_nan:
      return std::isnan(x) ? 1 : 0;
    case Fn::float_to_signed:
      return std::fabs(x) < 0x1p127 ? static_cast<Bits>(static_cast<SignedBits>(x)) : 0;
    case Fn::float_to_unsigned:
      return x > -1 && x < 0x1p128 ? static_cast<Bits>(x) : 0;
    case Fn::float_from_signed:
      return floating_bits(as_signed(a, node.operand_width), node.width);
    case Fn::float_from_unsigned:
      return floating_bits(a, node.width);
    case Fn::float_add:
      return floating_bits(x + y, node.width);
    case Fn::float_subtract:
      return floating_bits(x - y, node.width);
    case Fn::float_multiply:
      return floating_bits(x * y, node.width);
    case Fn::float_divide:
      return floating_bits(x / y, node.width);
    case Fn::float_root:
      return floating_bits(std::sqrt(x), node.width);
    case Fn::float_round:
      return floating_bits(round_floating(x, static_cast<Rounding>(node.number)), node.width);
    default:
      return floating_bits(x, node.width);
  }
}

Bits divide_signed(const Node& node, Bits a, Bits b) {
  const bool a_is_negative = as_signed(a, node.width) < 0;
  const bool b_is_negative = as_signed(b, node.width) < 0;
  const Bits x = (a_is_negative ? -a : a) & all_ones(node.width);
  const Bits y = (b_is_negative ? -b : b) & all_ones(node.width);
  if (node.fn == Fn::signed_remainder) {
    const Bits rest = y == 0 ? x : x % y;
    return a_is_negative ? -rest : rest;
  }
  const Bits quotient = y == 0 ? ~Bits{0} : x / y;
  return a_is_negative != b_is_negative ? -quotient : quotient;
}

bool product_fits(Bits a, Bits b, unsigned width) {
  SignedBits product = 0;
  return !__builtin_mul_overflow(as_signed(a, width), as_signed(b, width), &product) &&
         product == as_signed(static_cast<Bits>(product) & all_ones(width), width);
}

Bits evaluate_unmasked(const Node& node, Bits a, Bits b, Bits c) {
  const unsigned width = node.operand_width;
  switch (node.fn) {
    case Fn::constant:
      return node.number;
    case Fn::bit_not:
      return ~a;
    case Fn::add:
      return a + b;
    case Fn::subtract:
      return a - b;
    case Fn::multiply:
      return a * b;
    case Fn::divide:
      return b == 0 ? ~Bits{0} : a / b;
    case Fn::remainder:
      return b == 0 ? a : a % b;
    case Fn::signed_divide:
    case Fn::signed_remainder:
      return divide_signed(node, a, b);
    case Fn::bit_and:
      return a & b;
    case Fn::bit_or:
      return a | b;
    case Fn::bit_xor:
      return a ^ b;
    case Fn::shift_left:
      return b < width ? a << b : 0;
    case Fn::shift_right:
      return b < width ? a >> b : 0;
    case Fn::signed_shift_right:
      return static_cast<Bits>(as_signed(a, width) >> (b < width ? b : width - 1));
    case Fn::select:
      return a != 0 ? b : c;
    case Fn::extract:
      return a >> node.number;
    case Fn::concatenate:
      return a << (node.width - width) | b;
    case Fn::zero_extend:
      return a;
    case Fn::sign_extend:
      return static_cast<Bits>(as_signed(a, width));
    case Fn::product_fits:
      return product_fits(a, b, width) ? 1 : 0;
    case Fn::equal:
      return a == b ? 1 : 0;
    case Fn::less:
      return a < b ? 1 : 0;
    case Fn::signed_less:
      return as_signed(a, width) < as_signed(b, width) ? 1 : 0;
    default:
      return evaluate_floating(node, a, b);
  }
}

}  // namespace

Bits evaluate_node(const Node& node, Bits a, Bits b, Bits c) {
  return evaluate_unmasked(node, a, b, c) & all_ones(node.width);
}

}  // namespace mcdc::generate
