#include "generate/terms/ranges.h"

#include <algorithm>

#include "generate/terms/terms.h"

namespace mcdc::generate {
namespace {

struct WideRange {
  SignedBits low = 0;
  SignedBits high = 0;

  bool holds(const WideRange& other) const { return low <= other.low && other.high <= high; }
};

WideRange full_range(unsigned width) {
  const auto highest = static_cast<SignedBits>(all_ones(std::min(width, 64U)) >> 1);
  return {-highest - 1, highest};
}

// Of the result before it wraps around.
std::optional<WideRange> unwrapped_range(const Node& node, SignedRange a, SignedRange b,
                                         SignedRange c) {
  const WideRange wide{a.low, a.high};
  const bool is_by_constant = b.low == b.high && b.low > 0;
  const bool is_shift_known = is_by_constant && b.low < node.width;
  const bool are_natural = a.low >= 0 && b.low >= 0;
  const auto when = [](bool holds, WideRange range) {
    return holds ? std::optional(range) : std::nullopt;
  };
  switch (node.fn) {
    case Fn::constant:
      return WideRange{as_signed(node.number, node.width), as_signed(node.number, node.width)};
    case Fn::add:
      return WideRange{wide.low + b.low, wide.high + b.high};
    case Fn::subtract:
      return WideRange{wide.low - b.high, wide.high - b.low};
    case Fn::multiply: {
      const auto [low, high] =
          std::minmax({wide.low * b.low, wide.low * b.high, wide.high * b.low, wide.high * b.high});
      return WideRange{low, high};
    }
    case Fn::divide:
    case Fn::signed_divide:
      if (!is_by_constant || (node.fn == Fn::divide && a.low < 0)) return {};
      return WideRange{wide.low / b.low, wide.high / b.low};
    case Fn::remainder:
    case Fn::signed_remainder:
      if (b.low <= 0) return {};
      return WideRange{node.fn == Fn::remainder || a.low >= 0 ? 0 : 1 - b.high, b.high - 1};
    case Fn::shift_left:
      if (!is_shift_known || a.low < 0) return {};
      return WideRange{wide.low << b.low, wide.high << b.low};
    case Fn::shift_right:
    case Fn::signed_shift_right:
      if (!is_shift_known) return {};
      if (node.fn == Fn::signed_shift_right || a.low >= 0)
        return WideRange{wide.low >> b.low, wide.high >> b.low};
      return WideRange{0, static_cast<SignedBits>(all_ones(node.width) >> b.low)};
    case Fn::bit_and:
      if (are_natural) return WideRange{0, std::min(a.high, b.high)};
      return when(a.low >= 0 || b.low >= 0, {0, a.low >= 0 ? a.high : b.high});
    case Fn::bit_or:
    case Fn::bit_xor: {
      const auto bits =
          static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(a.high | b.high)));
      return when(are_natural, {0, static_cast<SignedBits>(all_ones(bits))});
    }
    case Fn::select:
      return WideRange{std::min(b.low, c.low), std::max(b.high, c.high)};
    case Fn::zero_extend:
      return a.low >= 0 ? wide
                        : WideRange{0, static_cast<SignedBits>(all_ones(node.operand_width))};
    case Fn::sign_extend:
      return wide;
    case Fn::extract:
      return WideRange{wide.low >> node.number, wide.high >> node.number};
    default:
      return {};
  }
}

bool is_narrow(const Node& node) { return node.width <= 64 && node.operand_width <= 64; }

}  // namespace

SignedRange range_of_node(const Node& node, SignedRange a, SignedRange b, SignedRange c) {
  WideRange range = full_range(node.width);
  if (is_narrow(node)) {
    const std::optional<WideRange> unwrapped = unwrapped_range(node, a, b, c);
    if (unwrapped && range.holds(*unwrapped)) range = *unwrapped;
  }
  return {static_cast<std::int64_t>(range.low), static_cast<std::int64_t>(range.high)};
}

bool is_exact(const Node& node, SignedRange a, SignedRange b) {
  if (!is_narrow(node)) return false;
  const std::optional<WideRange> unwrapped = unwrapped_range(node, a, b, {});
  return unwrapped && full_range(node.width).holds(*unwrapped);
}

std::optional<bool> decide(const Node& node, SignedRange a, SignedRange b) {
  if (!is_narrow(node)) return {};
  if (node.fn == Fn::equal && (a.high < b.low || b.high < a.low)) return false;
  if (node.fn == Fn::signed_less || (node.fn == Fn::less && a.low >= 0 && b.low >= 0)) {
    if (a.high < b.low) return true;
    if (a.low >= b.high) return false;
  }
  return {};
}

}  // namespace mcdc::generate
