// All 2^n rows of a decision, as if no condition were ever short-circuited.
#pragma once

#include <string>
#include <vector>

#include "advice/advice.h"

namespace mcdc::advice {

inline constexpr std::size_t kMostTableConditions = 12;

struct TruthRow {
  std::string values;
  bool result = false;
  bool infeasible = false;  // proved
};

// From all false to all true. Empty for a decision of more than kMostTableConditions.
std::vector<TruthRow> truth_table(const Decision& decision, const Options& options);

}  // namespace mcdc::advice
