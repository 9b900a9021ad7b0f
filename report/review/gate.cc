#include "review/gate.h"

#include <re2/re2.h>

#include <string>

namespace mcdc::review {

std::optional<Threshold> Threshold::parse(std::string_view text) {
  std::string whole;
  std::string decimals;
  if (!RE2::FullMatch(std::string(text), R"((\d{1,3})(?:\.(\d{0,16}))?%?)", &whole, &decimals)) {
    return std::nullopt;
  }
  Threshold threshold;
  threshold.numerator_ = std::stoull(whole + decimals);
  threshold.denominator_ = std::stoull("100" + std::string(decimals.size(), '0'));
  if (threshold.numerator_ > threshold.denominator_) return std::nullopt;
  return threshold;
}

bool Threshold::met_by(const Tally& tally) const {
  if (tally.total() == 0) return numerator_ == 0;
  return __uint128_t{tally.reached()} * denominator_ >= __uint128_t{tally.total()} * numerator_;
}

}  // namespace mcdc::review
