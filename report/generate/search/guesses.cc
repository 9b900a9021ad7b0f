#include "generate/search/guesses.h"

#include <algorithm>
#include <cmath>

#include "generate/search/simpler.h"

namespace mcdc::generate {
namespace {

// Of each sort, counted from the test's last operation back.
constexpr std::size_t kMostHints = 12;

std::vector<Bits> floating_guesses(const ir::Type& type, Bits now, const Hints& hints) {
  const double current = as_floating(now, type.bits);
  std::vector<double> numbers = {0, 1, -1, current + 1, current - 1, -current};
  for (const double hint : hints.floats) {
    numbers.insert(numbers.end(), {hint, hint + 1, hint - 1, -hint, -hint - 1});
  }
  for (const double gap : hints.float_gaps) {
    numbers.insert(numbers.end(),
                   {current + gap, current - gap, current + 2 * gap, current - 2 * gap});
  }
  for (const double size : {1e1, 1e2, 1e3, 1e4, 1e6, 1e9, 1e19, 1e38, 1e-1, 1e-3, 1e-6, 1e-12}) {
    numbers.insert(numbers.end(), {size, -size});
  }
  std::vector<Bits> guesses;
  for (const double number : numbers) {
    const Bits bits = floating_bits(number, type.bits);
    if (std::isfinite(as_floating(bits, type.bits))) guesses.push_back(bits);
  }
  for (const double hint : hints.floats) {
    const SignedBits rank = rank_of(type, floating_bits(hint, type.bits));
    if (std::isfinite(hint)) {
      guesses.insert(guesses.end(), {value_at_rank(type, rank + 1), value_at_rank(type, rank - 1)});
    }
  }
  return guesses;
}

std::vector<Bits> integer_guesses(const ir::Type& type, Bits now, const Hints& hints) {
  std::vector<Bits> guesses = {0, 1, 2, ~Bits{0}, now + 1, now - 1};
  const auto add_near = [&](Bits centre) {
    guesses.insert(guesses.end(), {centre, centre + 1, centre - 1});
  };
  for (const SignedBits hint : hints.integers) {
    const auto bits = static_cast<Bits>(hint);
    add_near(bits);
    if (hints.has_bit_operations)
      guesses.insert(guesses.end(), {now | bits, now & ~bits, now ^ bits});
  }
  for (const SignedBits gap : hints.integer_gaps) {
    add_near(now + static_cast<Bits>(gap));
    add_near(now - static_cast<Bits>(gap));
  }
  for (const double hint : hints.floats) {
    if (std::fabs(hint) < 0x1p62) add_near(static_cast<Bits>(static_cast<SignedBits>(hint)));
  }
  for (unsigned bit = 2; bit < std::min(type.bits, 32U); ++bit)
    guesses.push_back(now ^ Bits{1} << bit);
  for (Bits& guess : guesses) guess &= all_ones(type.bits);
  if (type.bits > 64) return guesses;
  const auto size_of = [&](Bits guess) {
    const SignedBits rank = rank_of(type, guess);
    return rank < 0 ? 1 - 2 * rank : 2 * rank;
  };
  std::sort(guesses.begin(), guesses.end(),
            [&](Bits a, Bits b) { return size_of(a) < size_of(b); });
  guesses.erase(std::unique(guesses.begin(), guesses.end()), guesses.end());
  return guesses;
}

}  // namespace

Hints hints_in(const Terms& terms, Evaluator& evaluator, const Circuit& test) {
  Hints hints;
  const auto add = [](auto& list, auto hint) {
    if (list.size() < kMostHints && std::find(list.begin(), list.end(), hint) == list.end()) {
      list.push_back(hint);
    }
  };
  for (std::size_t at = test.gates.size(); at-- > 0;) {
    const Node& node = terms[test.gates[at]];
    const unsigned width = node.operand_width;
    const Bits a = evaluator[node.a];
    const Bits b = evaluator[node.b];
    if (node.fn >= Fn::equal && node.fn <= Fn::signed_less) {
      add(hints.integers, as_signed(a, width));
      add(hints.integers, as_signed(b, width));
      add(hints.integer_gaps, as_signed((a - b) & all_ones(width), width));
    } else if (node.fn >= Fn::float_equal && node.fn <= Fn::float_less_equal) {
      add(hints.floats, as_floating(a, width));
      add(hints.floats, as_floating(b, width));
      add(hints.float_gaps, as_floating(a, width) - as_floating(b, width));
    } else if (node.fn >= Fn::bit_and && node.fn <= Fn::bit_xor && width > 1) {
      hints.has_bit_operations = true;
      if (terms[node.b].fn == Fn::constant) add(hints.integers, as_signed(b, width));
    }
  }
  return hints;
}

std::vector<Bits> guesses_for(const Inputs& inputs, const Variable& variable, Bits now,
                              const Hints& hints) {
  const ir::Type& type = inputs.type_of(variable);
  if (type.kind == ir::Type::Kind::floating) return floating_guesses(type, now, hints);
  if (variable.target == 0) return integer_guesses(type, now, hints);
  const std::uint64_t stride = inputs.stride_of(type);
  std::vector<Bits> guesses = {0, inputs.object(variable.target).base, now + stride,
                               now + 2 * stride};
  for (const SignedBits hint : hints.integers) {
    const auto bits = static_cast<Bits>(hint);
    guesses.insert(guesses.end(), {bits, bits + stride});
  }
  for (Bits& guess : guesses) guess &= all_ones(type.bits);
  return guesses;
}

}  // namespace mcdc::generate
