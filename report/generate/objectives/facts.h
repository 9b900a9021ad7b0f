// What a run can show: a vector of a decision, or an objective that is no vector.
#pragma once

#include <cstdint>
#include <set>

namespace mcdc::generate {

using Fact = std::uint64_t;

struct Facts {
  Fact first = 0;
  std::uint64_t count = 0;

  bool contains(Fact fact) const { return fact >= first && fact - first < count; }
  bool has_any_of(const std::set<Fact>& others) const {
    const auto next = others.lower_bound(first);
    return next != others.end() && contains(*next);
  }
  auto operator<=>(const Facts&) const = default;
};

}  // namespace mcdc::generate
