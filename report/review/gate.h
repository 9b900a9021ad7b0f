// The threshold of --fail-under, kept exact so that rounding never meets it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "review/justified.h"

namespace mcdc::review {

class Threshold {
 public:
  // "90", "99.5" or "100%". Nothing if it is no percentage from 0 to 100.
  static std::optional<Threshold> parse(std::string_view text);

  // A report with nothing to cover meets only 0.
  bool met_by(const Tally& tally) const;

 private:
  std::uint64_t numerator_ = 0;
  std::uint64_t denominator_ = 100;
};

}  // namespace mcdc::review
