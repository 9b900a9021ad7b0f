#include "advice/turning_points.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace mcdc::advice {
namespace {

// Carries points from a term's result back to one of its operands.
class Inversion {
 public:
  explicit Inversion(const Circuit& circuit) : circuit_(circuit) {}

  const std::vector<Bits>& points() const { return points_; }
  bool exact() const { return exact_; }

  // `other` is the value of the other operand, if there is one.
  void through(const Term& term, bool to_left, Bits other) {
    const ValueType& type = circuit_.term(to_left ? term.left : term.right).type;
    if (term.is_comparison()) {
      exact_ = exact_ && !compared_;
      compared_ = true;
      points_.assign(1, other);
    } else if (term.type.is_floating()) {
      through_real(term, type);
    } else {
      // Where the result wraps around, as a signed and as an unsigned number.
      if (points_.size() < kMostPoints) {
        points_.insert(points_.end(), {0, top_bit(term.type)});
      } else {
        exact_ = false;
      }
      through_integer(term, type, to_left, extended(other, term.type));
      for (Bits& point : points_) point &= all_bits(type);
    }
  }

 private:
  static constexpr std::size_t kMostPoints = 32;

  void map(const auto& inverse) {
    for (Bits& point : points_) point = inverse(point);
  }

  void through_real(const Term& term, const ValueType& type) {
    if (!type.is_floating()) {
      exact_ = false;
      map([&](Bits point) {
        const double real = as_real(point);
        const auto whole = std::fabs(real) < 0x1p63 ? static_cast<std::int64_t>(real) : 0;
        return static_cast<Bits>(whole) & all_bits(type);
      });
    } else if (term.op == Term::Op::convert) {
      exact_ = exact_ && widens(term, circuit_.terms());
      map([&](Bits point) { return from_real(as_real(point), type); });
    } else if (!points_.empty()) {  // negated or absolute: either sign will do
      points_ = {points_.front(), from_real(-as_real(points_.front()), type)};
    }
  }

  // Exact for the steps that move all values alike, so that an interval stays an interval.
  void through_integer(const Term& term, const ValueType& type, bool to_left, Bits other) {
    switch (term.op) {
      case Term::Op::convert:
        exact_ = exact_ && type.bits <= term.type.bits;
        return map([&](Bits point) { return extended(point, term.type); });
      case Term::Op::negate:
        return map([](Bits point) { return 0 - point; });
      case Term::Op::bit_not:
        return map([](Bits point) { return ~point; });
      case Term::Op::add:
        return map([&](Bits point) { return point - other; });
      case Term::Op::subtract:
        return map([&](Bits point) { return to_left ? point + other : other - point; });
      default:
        exact_ = false;
        guess_through(term, to_left, other);
    }
  }

  void guess_through(const Term& term, bool to_left, Bits other) {
    const Bits first = points_.front();
    if (term.op == Term::Op::bit_xor) {
      map([&](Bits point) { return point ^ other; });
    } else if (term.op == Term::Op::multiply && other != 0) {
      map([&](Bits point) { return point / other; });
    } else if (term.op == Term::Op::divide && to_left) {
      points_ = {first * other, (first + 1) * other, (first - 1) * other};
    } else if (term.op == Term::Op::shift_left && to_left) {
      map([&](Bits point) { return point >> other % 64; });
    } else if (term.op == Term::Op::shift_right && to_left) {
      points_ = {first << other % 64, (first + 1) << other % 64};
    } else if (term.op == Term::Op::bit_and) {
      points_ = {first, other, other & (0 - other), ~other & (other + 1)};
    } else {
      points_ = {first, 0 - first, other, first + other};
    }
  }

  const Circuit& circuit_;
  std::vector<Bits> points_;
  bool compared_ = false;
  bool exact_ = true;
};

Bits next_real(Bits bits, const ValueType& type, double towards) {
  if (type == kDoubleType) return from_real(std::nextafter(as_real(bits), towards), type);
  return from_real(std::nextafterf(static_cast<float>(as_real(bits)), static_cast<float>(towards)),
                   type);
}

void add_real_neighbours(const ValueType& type, unsigned reach, std::vector<Bits>& points) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::vector<double> reals{0, kInfinity, -kInfinity};
  for (const Bits point : points) {
    if (!std::isnan(as_real(point))) reals.push_back(as_real(from_real(as_real(point), type)));
  }
  std::sort(reals.begin(), reals.end());
  points.assign(1, from_real(std::numeric_limits<double>::quiet_NaN(), type));
  for (std::size_t index = 0; index < reals.size(); ++index) {
    const double real = reals[index];
    const double midpoint = index == 0 ? 0 : reals[index - 1] / 2 + real / 2;
    for (const double round :
         {real, std::floor(real) + 1, std::ceil(real) - 1, 2 * real, midpoint}) {
      points.push_back(from_real(round + 0.0, type));
    }
    for (const double towards : {kInfinity, -kInfinity}) {
      Bits next = from_real(real, type);
      for (unsigned step = 0; step < reach; ++step) {
        points.push_back(next = next_real(next, type, towards));
      }
    }
  }
}

void sort_reals(const ValueType& type, std::vector<Bits>& points) {
  std::vector<std::pair<std::size_t, Bits>> ranked;
  ranked.reserve(points.size());
  for (const Bits point : points) {
    const double real = as_real(point);
    const std::size_t length = type == kSingleType
                                   ? fmt::formatted_size("{}", static_cast<float>(real))
                                   : fmt::formatted_size("{}", real);
    const bool tiny = real != 0 && std::fabs(real) < std::numeric_limits<float>::min();
    ranked.emplace_back(length + (tiny ? 30 : 0) + (std::isfinite(real) ? 0 : 60), point);
  }
  std::sort(ranked.begin(), ranked.end());
  std::transform(ranked.begin(), ranked.end(), points.begin(),
                 [](const auto& entry) { return entry.second; });
}

}  // namespace

bool add_turning_points(const Circuit& circuit, std::uint32_t condition, std::uint32_t variable,
                        Assignment& values, std::vector<Bits>& points) {
  bool exact = circuit.evaluate(condition, values).has_value();
  std::vector<std::uint32_t> dependents;
  dependents.reserve(circuit.cone(condition).size());
  const auto depends = [&](std::uint32_t term) {
    return std::binary_search(dependents.begin(), dependents.end(), term);
  };
  for (const std::uint32_t index : circuit.cone(condition)) {
    const Term& term = circuit.term(index);
    if (index == variable || (term.operand_count() > 0 && depends(term.left)) ||
        (term.operand_count() == 2 && depends(term.right))) {
      dependents.push_back(index);
    }
  }

  Inversion inversion(circuit);
  std::uint32_t index = circuit.core(condition).term;
  exact = exact && circuit.term(index).is_comparison();
  while (index != variable) {
    const Term& term = circuit.term(index);
    const bool to_left = depends(term.left);
    const bool binary = term.operand_count() == 2;
    if (binary && to_left && depends(term.right)) exact = false;
    inversion.through(term, to_left, binary ? values[to_left ? term.right : term.left] : 0);
    index = to_left ? term.left : term.right;
  }
  points.insert(points.end(), inversion.points().begin(), inversion.points().end());
  return exact && inversion.exact();
}

void add_neighbours(const ValueType& type, unsigned reach, std::vector<Bits>& points) {
  if (type.is_floating()) return add_real_neighbours(type, reach, points);
  points.insert(points.end(), {0, top_bit(type)});
  const std::size_t count = points.size();
  points.reserve(count * (2 * reach + 1));
  for (std::size_t index = 0; index < count; ++index) {
    for (Bits step = 1; step <= reach; ++step) {
      points.push_back(points[index] + step);
      points.push_back(points[index] - step);
    }
  }
  for (Bits& point : points) point &= all_bits(type);
}

void sort_by_simplicity(const ValueType& type, std::vector<Bits>& points) {
  if (type.is_floating()) {
    sort_reals(type, points);
  } else {
    // 0, 1, -1, 2, -2 and so on.
    const auto rank = [&](Bits point) {
      const Bits value = extended(point, type);
      const bool negative = type.is_signed() && static_cast<std::int64_t>(value) < 0;
      return std::pair(negative ? 0 - value : value, negative);
    };
    std::sort(points.begin(), points.end(),
              [&](Bits left, Bits right) { return rank(left) < rank(right); });
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
}

}  // namespace mcdc::advice
