#include "generate/terms/terms.h"

#include "notes/hash.h"

namespace mcdc::generate {
namespace {

bool gives_truth(Fn fn) { return fn >= Fn::product_fits && fn <= Fn::float_is_nan; }

bool commutes(Fn fn) {
  return fn == Fn::add || fn == Fn::multiply || fn == Fn::bit_and || fn == Fn::bit_or ||
         fn == Fn::bit_xor || fn == Fn::equal;
}

std::uint64_t hash_node(const Node& node) {
  const std::uint64_t kind = static_cast<std::uint64_t>(node.fn) << 8 | node.width;
  return mix(mix(mix(kind, std::uint64_t{node.a} << 32 | node.b), node.c),
             static_cast<std::uint64_t>(node.number));
}

Node node_of(Fn fn, unsigned width, Bits number = 0) {
  Node node;
  node.fn = fn;
  node.width = static_cast<std::uint8_t>(width);
  node.number = number;
  return node;
}

}  // namespace

Terms::Terms() : nodes_(1), ranges_(1), table_(1024) {}

TermId Terms::intern(const Node& node) {
  const auto slot_of = [&](const Node& sought) -> TermId& {
    std::size_t slot = hash_node(sought) & (table_.size() - 1);
    while (table_[slot] != 0 && nodes_[table_[slot]] != sought) {
      slot = (slot + 1) & (table_.size() - 1);
    }
    return table_[slot];
  };
  if (nodes_.size() * 2 > table_.size()) {
    table_.assign(table_.size() * 4, 0);
    for (TermId term = 1; term < nodes_.size(); ++term) slot_of(nodes_[term]) = term;
  }
  TermId& slot = slot_of(node);
  if (slot == 0) {
    slot = static_cast<TermId>(nodes_.size());
    nodes_.push_back(node);
    ranges_.push_back(range_of_node(node, ranges_[node.a], ranges_[node.b], ranges_[node.c]));
  }
  return slot;
}

SignedRange Terms::range_of(const Value& value) const {
  if (value.term != 0) return ranges_[value.term];
  const auto number = static_cast<std::int64_t>(as_signed(value.bits, value.width));
  return {number, number};
}

bool Terms::is_exact(Fn fn, const Value& a, const Value& b) const {
  return generate::is_exact(node_of(fn, a.width), range_of(a), range_of(b));
}

TermId Terms::term_of(const Value& value) {
  if (value.term != 0 || value.width == 0) return value.term;
  return intern(node_of(Fn::constant, value.width, value.bits));
}

Value Terms::variable(std::uint32_t number, Bits bits, unsigned width) {
  Value value = constant(bits, width);
  value.term = intern(node_of(Fn::variable, width, number));
  return value;
}

Value Terms::make(Node node, const Value& a, const Value& b, const Value& c) {
  node.operand_width = a.width;
  Value result = constant(evaluate_node(node, a.bits, b.bits, c.bits), node.width);
  if (a.term == 0 && b.term == 0 && c.term == 0) return result;
  if (const std::optional<bool> truth = decide(node, range_of(a), range_of(b))) {
    return constant(*truth ? 1 : 0, 1);
  }
  node.a = term_of(a);
  node.b = term_of(b);
  node.c = term_of(c);
  const TermId term = intern(node);
  const SignedRange range = ranges_[term];
  if (range.low == range.high) return constant(static_cast<Bits>(range.low), node.width);
  result.term = term;
  return result;
}

Terms::Sum Terms::split(TermId term) const {
  const Node& node = nodes_[term];
  if (node.fn == Fn::add && nodes_[node.b].fn == Fn::constant) {
    return {node.a, nodes_[node.b].number};
  }
  return {term, 0};
}

Value Terms::apply(Fn fn, const Value& a, const Value& b) {
  if (a.term == 0 && b.term != 0 && commutes(fn)) return apply_to_constant(fn, b, a.bits);
  if (a.term != 0 && b.term == 0) return apply_to_constant(fn, a, b.bits);
  if (a.term != 0 && (fn == Fn::subtract || fn == Fn::equal) &&
      split(a.term).base == split(b.term).base) {
    return apply(fn, constant(split(a.term).offset, a.width),
                 constant(split(b.term).offset, a.width));
  }
  return make(node_of(fn, gives_truth(fn) ? 1 : a.width), a, b);
}

// These rules keep loop counters and pointers flat, and give a test one form however it is spelled.
Value Terms::apply_to_constant(Fn fn, const Value& a, Bits b) {
  const unsigned width = a.width;
  const Node node = nodes_[a.term];
  const Value same{a.bits, a.term, 0, a.width};
  const Sum sum = split(a.term);
  const Value base{(a.bits - sum.offset) & all_ones(width), sum.base, 0, a.width};
  const bool is_zero_extension = node.fn == Fn::zero_extend;
  const Value narrow{a.bits & all_ones(node.operand_width), node.a, 0, node.operand_width};
  b &= all_ones(width);

  if (fn == Fn::subtract) return apply_to_constant(Fn::add, a, -b);
  if ((fn == Fn::add || fn == Fn::equal) && sum.offset != 0) {
    return apply_to_constant(fn, base, fn == Fn::add ? b + sum.offset : b - sum.offset);
  }
  const bool zero_is_neutral = fn == Fn::add || (fn >= Fn::bit_or && fn <= Fn::signed_shift_right);
  if (b == 0 && zero_is_neutral) return same;
  if (b == 0 && (fn == Fn::bit_and || fn == Fn::multiply)) return constant(0, width);
  if (b == 1 && fn >= Fn::multiply && fn <= Fn::signed_divide) return same;
  if (b == all_ones(width) && fn == Fn::bit_and) return same;
  if (b == all_ones(width) && fn == Fn::bit_or) return constant(b, width);
  if (width == 1 && fn == Fn::bit_xor) return negation(a);
  if (width == 1 && fn == Fn::equal) return b != 0 ? same : negation(a);
  if (fn == Fn::equal && is_zero_extension) {
    return b > all_ones(narrow.width) ? constant(0, 1) : apply_to_constant(fn, narrow, b);
  }

  return make(node_of(fn, gives_truth(fn) ? 1 : width), a, constant(b, width));
}

Value Terms::unary(Fn fn, const Value& a, unsigned width, Bits number) {
  return make(node_of(fn, width, number), a);
}

Value Terms::negation(const Value& a) {
  const Node& node = nodes_[a.term];
  if (node.fn == Fn::bit_not) return {~a.bits & all_ones(a.width), node.a, 0, a.width};
  return unary(Fn::bit_not, a, a.width);
}

Value Terms::select(const Value& test, const Value& if_true, const Value& if_false) {
  const bool are_same =
      if_true.term == if_false.term && (if_true.term != 0 || if_true.bits == if_false.bits);
  const Value& chosen = test.is_true() ? if_true : if_false;
  if (test.term == 0 || are_same) return chosen;
  Value result = make(node_of(Fn::select, if_true.width), test, if_true, if_false);
  result.object = chosen.object;
  return result;
}

Value Terms::extract(const Value& a, unsigned low, unsigned width) {
  if (width == a.width) return a;
  const Node node = nodes_[a.term];
  // Only the bits that are asked for matter of such an operand.
  const auto from = [&](TermId operand, unsigned start) {
    const Node& inner = nodes_[operand];
    if (inner.fn == Fn::constant) return constant(inner.number >> start, width);
    const Bits bits = (a.bits >> low & all_ones(width)) << start;
    return extract({bits, operand, 0, inner.width}, start, width);
  };
  if (node.fn == Fn::extract) return from(node.a, low + static_cast<unsigned>(node.number));
  if (node.fn == Fn::zero_extend || node.fn == Fn::sign_extend) {
    if (low + width <= node.operand_width) return from(node.a, low);
    if (low == 0) {
      const Value narrow{a.bits & all_ones(node.operand_width), node.a, 0, node.operand_width};
      return unary(node.fn, narrow, width);
    }
  }
  if (node.fn == Fn::concatenate) {
    const unsigned low_width = node.width - node.operand_width;
    if (low + width <= low_width) return from(node.b, low);
    if (low >= low_width) return from(node.a, low - low_width);
  }
  return unary(Fn::extract, a, width, low);
}

Value Terms::concatenate(const Value& high, const Value& low) {
  const unsigned width = high.width + low.width;
  if (high.term == 0 && high.bits == 0) return resize(low, width, false);
  return make(node_of(Fn::concatenate, width), high, low);
}

Value Terms::resize(const Value& a, unsigned width, bool is_signed) {
  if (width <= a.width) return extract(a, 0, width);
  const Node node = nodes_[a.term];
  if (node.fn == Fn::zero_extend) {
    return unary(Fn::zero_extend, {a.bits, node.a, 0, node.operand_width}, width);
  }
  return unary(is_signed ? Fn::sign_extend : Fn::zero_extend, a, width);
}

}  // namespace mcdc::generate
