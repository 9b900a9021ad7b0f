#include "generate/terms/arithmetic.h"

#include <cmath>

namespace mcdc::generate {
namespace {

constexpr const char* kSignedOverflow = "signed overflow";

bool is_floating(const ir::Type& type) { return type.kind == ir::Type::Kind::floating; }

Value is_negative(Terms& terms, const Value& number) {
  return terms.extract(number, number.width - 1, 1);
}

Computed floating_to_integer(Terms& terms, const Value& number, const ir::Type& to) {
  const auto bound = [&](double value) {
    return constant(floating_bits(value, number.width), number.width);
  };
  const double end = std::ldexp(1, static_cast<int>(to.bits) - (to.is_signed ? 1 : 0));
  const double lowest = to.is_signed ? -end : 0;
  // The first is exact unless lowest - 1 rounds to lowest; then the second is.
  const Value is_high_enough =
      terms.either(terms.apply(Fn::float_less, bound(lowest - 1), number),
                   terms.apply(Fn::float_less_equal, bound(lowest), number));
  return {terms.unary(to.is_signed ? Fn::float_to_signed : Fn::float_to_unsigned, number, to.bits),
          terms.both(is_high_enough, terms.apply(Fn::float_less, number, bound(end))),
          "a floating-point value outside its integer type"};
}

Computed convert_scalar(Terms& terms, const Value& a, const ir::Type& from, const ir::Type& to) {
  if (!is_floating(from) && !is_floating(to)) {
    Value resized = terms.resize(a, to.bits, from.is_signed);
    resized.object = to.bits >= a.width ? a.object : 0;
    return {resized};
  }
  if (!is_floating(to)) return floating_to_integer(terms, a, to);
  if (is_floating(from))
    return {a.width == to.bits ? a : terms.unary(Fn::float_resize, a, to.bits)};
  return {
      terms.unary(from.is_signed ? Fn::float_from_signed : Fn::float_from_unsigned, a, to.bits)};
}

Value compare_scalars(Terms& terms, ir::Op op, const ir::Type& type, const Value& a,
                      const Value& b) {
  const Fn equality = is_floating(type) ? Fn::float_equal : Fn::equal;
  switch (op) {
    case ir::Op::equal:
      return terms.apply(equality, a, b);
    case ir::Op::not_equal:
      return terms.negation(terms.apply(equality, a, b));
    case ir::Op::less:
      return is_less(terms, type, a, b);
    case ir::Op::less_equal:
      return is_floating(type) ? terms.apply(Fn::float_less_equal, a, b)
                               : terms.negation(is_less(terms, type, b, a));
    default:
      return terms.either(terms.unary(Fn::float_is_nan, a, 1), terms.unary(Fn::float_is_nan, b, 1));
  }
}

Value compute_floating(Terms& terms, ir::Op op, const Value& a, const Value& b) {
  switch (op) {
    case ir::Op::negate:
      return terms.apply(Fn::bit_xor, a, constant(sign_bit(a.width), a.width));
    case ir::Op::absolute:
      return floating_magnitude(terms, a);
    case ir::Op::add:
      return terms.apply(Fn::float_add, a, b);
    case ir::Op::subtract:
      return terms.apply(Fn::float_subtract, a, b);
    case ir::Op::multiply:
      return terms.apply(Fn::float_multiply, a, b);
    default:
      return terms.apply(Fn::float_divide, a, b);
  }
}

Computed add_or_subtract(Terms& terms, const ir::Instruction& instruction, const Value& a,
                         const Value& b) {
  const bool adds = instruction.op == ir::Op::add;
  Value result = terms.apply(adds ? Fn::add : Fn::subtract, a, b);
  // An address that was cast to a number keeps its object.
  if (b.object == 0 || (adds && a.object == 0)) result.object = a.object | b.object;
  if (!instruction.overflow_undefined || terms.is_exact(adds ? Fn::add : Fn::subtract, a, b))
    return {result};
  const Value moved_down = terms.apply(Fn::signed_less, adds ? result : a, adds ? a : result);
  return {result, terms.apply(Fn::equal, moved_down, is_negative(terms, b)), kSignedOverflow};
}

Computed divide_integers(Terms& terms, ir::Op op, bool is_signed, const Value& a, const Value& b) {
  Value is_undefined = terms.equal(b, 0);
  Fn fn = op == ir::Op::divide ? Fn::divide : Fn::remainder;
  if (is_signed) {
    fn = op == ir::Op::divide ? Fn::signed_divide : Fn::signed_remainder;
    is_undefined = terms.either(is_undefined, terms.both(terms.equal(a, sign_bit(a.width)),
                                                         terms.equal(b, all_ones(b.width))));
  }
  return {terms.apply(fn, a, b), terms.negation(is_undefined),
          b.bits == 0 ? "a division by zero" : kSignedOverflow};
}

Computed shift_integer(Terms& terms, const ir::Instruction& instruction, bool is_signed,
                       const Value& a, const Value& b) {
  const unsigned width = a.width;
  const Value count = terms.resize(b, width, false);
  const auto shifted = [&](Fn fn, const Value& by) { return terms.apply(fn, a, by); };
  const auto rest = [&](unsigned total) {
    return terms.apply(Fn::subtract, constant(total, width), count);
  };
  Computed computed{{}, terms.at_most(b, width - 1), "a shift out of range"};
  if (instruction.op == ir::Op::shift_right) {
    computed.value = shifted(is_signed ? Fn::signed_shift_right : Fn::shift_right, count);
  } else if (instruction.op == ir::Op::shift_left) {
    computed.value = shifted(Fn::shift_left, count);
    if (instruction.overflow_undefined) {
      computed.is_defined = terms.both(computed.is_defined,
                                       terms.equal(shifted(Fn::shift_right, rest(width - 1)), 0));
    }
  } else {
    const bool is_left = instruction.op == ir::Op::rotate_left;
    computed.value = terms.either(shifted(is_left ? Fn::shift_left : Fn::shift_right, count),
                                  shifted(is_left ? Fn::shift_right : Fn::shift_left, rest(width)));
  }
  return computed;
}

Computed compute_integer(Terms& terms, const ir::Instruction& instruction, bool is_signed,
                         const Value& a, const Value& b) {
  switch (instruction.op) {
    case ir::Op::negate:
    case ir::Op::absolute: {
      Value result = terms.apply(Fn::subtract, constant(0, a.width), a);
      if (instruction.op == ir::Op::absolute) {
        result = is_signed ? terms.select(is_negative(terms, a), result, a) : a;
      }
      if (!instruction.overflow_undefined) return {result};
      return {result, terms.negation(terms.equal(a, sign_bit(a.width))), kSignedOverflow};
    }
    case ir::Op::bit_not:
      return {terms.negation(a)};
    case ir::Op::add:
    case ir::Op::subtract:
      return add_or_subtract(terms, instruction, a, b);
    case ir::Op::multiply:
      if (!instruction.overflow_undefined || terms.is_exact(Fn::multiply, a, b))
        return {terms.apply(Fn::multiply, a, b)};
      return {terms.apply(Fn::multiply, a, b), terms.apply(Fn::product_fits, a, b),
              kSignedOverflow};
    case ir::Op::divide:
    case ir::Op::remainder:
      return divide_integers(terms, instruction.op, is_signed, a, b);
    case ir::Op::bit_and:
      return {terms.both(a, b)};
    case ir::Op::bit_or:
      return {terms.either(a, b)};
    case ir::Op::bit_xor:
      return {terms.apply(Fn::bit_xor, a, b)};
    case ir::Op::offset: {
      Value moved = terms.apply(Fn::add, a, terms.resize(b, a.width, true));
      moved.object = a.object;
      return {moved};
    }
    default:
      return shift_integer(terms, instruction, is_signed, a, b);
  }
}

}  // namespace

Value is_less(Terms& terms, const ir::Type& type, const Value& a, const Value& b) {
  if (is_floating(type)) return terms.apply(Fn::float_less, a, b);
  return terms.apply(type.is_signed ? Fn::signed_less : Fn::less, a, b);
}

Value floating_magnitude(Terms& terms, const Value& number) {
  return terms.both(number, constant(~sign_bit(number.width), number.width));
}

Computed compute(Terms& terms, const ir::Instruction& instruction, const ir::Type& from,
                 const ir::Type& to, const std::array<Value, 3>& operands) {
  const auto& [a, b, c] = operands;
  const ir::Op op = instruction.op;
  if (op >= ir::Op::equal && op <= ir::Op::unordered) {
    return {terms.resize(compare_scalars(terms, op, from, a, b), to.bits, false)};
  }
  switch (op) {
    case ir::Op::convert:
      return convert_scalar(terms, a, from, to);
    case ir::Op::reinterpret:
      return {terms.resize(a, to.bits, false)};
    case ir::Op::select:
      return {terms.select(terms.negation(terms.equal(a, 0)), b, c)};
    case ir::Op::minimum:
      return {terms.select(is_less(terms, from, a, b), a, b)};
    case ir::Op::maximum:
      return {terms.select(is_less(terms, from, a, b), b, a)};
    case ir::Op::difference:
      return {terms.resize(terms.apply(Fn::subtract, a, b), to.bits, true)};
    default:
      if (is_floating(from)) return {compute_floating(terms, op, a, b)};
      return compute_integer(terms, instruction, from.is_signed, a, b);
  }
}

}  // namespace mcdc::generate
