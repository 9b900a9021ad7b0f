// What the text of a condition says about the comparison in it.
#pragma once

#include <optional>
#include <string>

#include "generate/terms/bits.h"

namespace mcdc::generate {

struct WrittenComparison {
  std::string left;
  std::string relation;
  std::string right;

  bool is_equality() const { return relation == "==" || relation == "!="; }
  // The side that is an integer literal, if one is.
  std::optional<SignedBits> literal() const;
  // Both sides, without one that alone is spelled as constants are.
  std::string varying_text() const;
};

// The operator at the top of a condition's text, if it is a comparison.
std::optional<WrittenComparison> split_comparison(const std::string& text);

}  // namespace mcdc::generate
