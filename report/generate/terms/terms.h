// Expressions over a function's inputs. Everything is a string of bits: a truth value has one,
// and a floating-point number has those of its IEEE form.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/terms/bits.h"
#include "generate/terms/ranges.h"

namespace mcdc::generate {

using TermId = std::uint32_t;    // 0: none. A term's operands have lower ids than it.
using ObjectId = std::uint32_t;  // 0: none

enum class Fn : std::uint8_t {
  constant,  // `number`
  variable,  // number `number`
  bit_not,
  add,
  subtract,
  multiply,
  divide,
  signed_divide,
  remainder,
  signed_remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  signed_shift_right,
  select,
  extract,  // from bit `number` up
  concatenate,
  zero_extend,
  sign_extend,
  product_fits,  // of signed operands
  equal,
  less,
  signed_less,

  float_equal,
  float_less,
  float_less_equal,
  float_is_nan,
  float_to_signed,
  float_to_unsigned,
  float_from_signed,
  float_from_unsigned,
  float_resize,
  float_add,
  float_subtract,
  float_multiply,
  float_divide,
  float_root,
  float_round,  // to a whole number, in the Rounding `number`
};

enum class Rounding : std::uint8_t { down, up, toward_zero, half_away, half_even };

struct Node {
  Bits number = 0;
  TermId a = 0;
  TermId b = 0;
  TermId c = 0;
  Fn fn = Fn::constant;
  std::uint8_t width = 0;
  std::uint8_t operand_width = 0;  // of `a`

  bool operator==(const Node&) const = default;
};

// What `node` gives for these operands. As in SMT-LIB, every operation is total.
Bits evaluate_node(const Node& node, Bits a, Bits b, Bits c);

// A scalar in one run, with how it depends on the inputs.
struct Value {
  Bits bits = 0;
  TermId term = 0;         // 0: it does not
  ObjectId object = 0;     // what it points into
  std::uint8_t width = 0;  // 0: it was never set

  bool is_true() const { return bits != 0; }
};

constexpr Value constant(Bits bits, unsigned width) {
  return {bits & all_ones(width), 0, 0, static_cast<std::uint8_t>(width)};
}

// Equal expressions get equal ids.
class Terms {
 public:
  Terms();

  const Node& operator[](TermId term) const { return nodes_[term]; }
  std::size_t size() const { return nodes_.size(); }

  TermId term_of(const Value& value);
  Value variable(std::uint32_t number, Bits bits, unsigned width);

  // An operation whose result has its operands' width, or is a truth value.
  Value apply(Fn fn, const Value& a, const Value& b);
  Value unary(Fn fn, const Value& a, unsigned width, Bits number = 0);

  // Whether `fn` of signed operands is sure not to overflow.
  bool is_exact(Fn fn, const Value& a, const Value& b) const;

  Value negation(const Value& a);
  TermId negation(TermId term) { return negation(Value{0, term, 0, 1}).term; }
  Value both(const Value& a, const Value& b) { return apply(Fn::bit_and, a, b); }
  Value either(const Value& a, const Value& b) { return apply(Fn::bit_or, a, b); }
  Value equal(const Value& a, Bits b) { return apply(Fn::equal, a, constant(b, a.width)); }
  Value at_most(const Value& a, Bits b) {
    return negation(apply(Fn::less, constant(b, a.width), a));
  }
  // Wraps around, so it also serves signed numbers.
  Value between(const Value& a, Bits low, Bits high) {
    return at_most(apply(Fn::subtract, a, constant(low, a.width)), high - low);
  }
  Value select(const Value& test, const Value& if_true, const Value& if_false);
  Value extract(const Value& a, unsigned low, unsigned width);
  Value concatenate(const Value& high, const Value& low);
  Value resize(const Value& a, unsigned width, bool is_signed);

  // `term` as another term plus a constant.
  struct Sum {
    TermId base = 0;
    Bits offset = 0;
  };
  Sum split(TermId term) const;

 private:
  TermId intern(const Node& node);
  SignedRange range_of(const Value& value) const;
  Value make(Node node, const Value& a, const Value& b = {}, const Value& c = {});
  Value apply_to_constant(Fn fn, const Value& a, Bits b);

  std::vector<Node> nodes_;
  std::vector<SignedRange> ranges_;
  std::vector<TermId> table_;  // open addressing; millions of nodes make a node-based map too slow
};

}  // namespace mcdc::generate
