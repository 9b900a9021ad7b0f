#include "advice/arithmetic.h"

#include <cmath>

namespace mcdc::advice {
namespace {

using Op = Term::Op;

template <class Number>
Bits compare(Op op, Number left, Number right) {
  switch (op) {
    case Op::equal:
      return left == right;
    case Op::not_equal:
      return left != right;
    case Op::less:
      return left < right;
    case Op::less_equal:
      return left <= right;
    default:
      return std::isunordered(left, right);
  }
}

Bits compute_real(const Term& term, double left, double right) {
  if (term.is_comparison()) return compare(term.op, left, right);
  if (term.op == Op::negate) return from_real(-left, term.type);
  return from_real(term.op == Op::absolute ? std::fabs(left) : left, term.type);
}

// Rounds once: going through double would round a float twice.
template <class Integer>
Bits integer_to_real(Integer value, const ValueType& type) {
  return from_real(type == kSingleType ? static_cast<float>(value) : static_cast<double>(value),
                   type);
}

// `Integer` is the 64-bit type with the signedness of the left operand.
template <class Integer>
std::optional<Bits> compute_integer(const Term& term, Bits left, Bits right) {
  const auto first = static_cast<Integer>(left);
  const auto second = static_cast<Integer>(right);
  const bool by_minus_one = term.type.is_signed() && right == ~Bits{0};
  if ((term.op == Op::divide || term.op == Op::remainder) && right == 0) return {};
  if (term.is_shift() && right >= term.type.bits) return {};
  switch (term.op) {
    case Op::convert:
      return term.type.is_floating() ? integer_to_real(first, term.type) : left;
    case Op::negate:
      return 0 - left;
    case Op::bit_not:
      return ~left;
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return left * right;
    case Op::divide:
      return by_minus_one ? 0 - left : static_cast<Bits>(first / second);
    case Op::remainder:
      return by_minus_one ? 0 : static_cast<Bits>(first % second);
    case Op::bit_and:
      return left & right;
    case Op::bit_or:
      return left | right;
    case Op::bit_xor:
      return left ^ right;
    case Op::shift_left:
      return left << right;
    case Op::shift_right:
      return static_cast<Bits>(first >> right);
    case Op::minimum:
      return first < second ? left : right;
    case Op::maximum:
      return first < second ? right : left;
    case Op::absolute:
      return first < Integer{1} ? 0 - left : left;
    default:
      return compare(term.op, first, second);
  }
}

}  // namespace

bool widens(const Term& term, const std::vector<Term>& terms) {
  if (term.op != Op::convert) return false;
  const ValueType& from = terms[term.left].type;
  const ValueType& to = term.type;
  if (from.is_floating() != to.is_floating()) return false;
  if (from.is_signed() == to.is_signed()) return from.bits <= to.bits;
  return to.is_signed() && from.bits < to.bits;
}

std::optional<Bits> compute(const Term& term, const std::vector<Term>& terms, Bits left,
                            Bits right) {
  const ValueType& type = terms[term.left].type;
  if (type.is_floating()) return compute_real(term, as_real(left), as_real(right));
  left = extended(left, type);
  if (term.operand_count() == 2) right = extended(right, terms[term.right].type);
  const std::optional<Bits> result = type.is_signed()
                                         ? compute_integer<std::int64_t>(term, left, right)
                                         : compute_integer<std::uint64_t>(term, left, right);
  if (!result) return {};
  return *result & all_bits(term.type);
}

}  // namespace mcdc::advice
