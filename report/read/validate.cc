#include "read/validate.h"

#include <algorithm>

#include "criteria/formula.h"

namespace mcdc {
namespace {

// GCC's own lines and columns are `int`s.
constexpr std::uint32_t kLastPosition = 0x7fffffff;

}  // namespace

bool is_sound(const Range& range) {
  return range.begin <= range.end &&
         std::max({range.end.line, range.begin.column, range.end.column}) <= kLastPosition;
}

bool is_sound(const Diagram& diagram, const std::vector<Condition>& conditions) {
  return conditions.size() == diagram.size() && reduce(diagram) &&
         std::all_of(conditions.begin(), conditions.end(),
                     [](const Condition& condition) { return is_sound(condition.range); });
}

bool is_sound(const std::vector<std::uint32_t>& operands, std::uint64_t paths) {
  return !operands.empty() && paths <= PathNumbering::kMostPaths;
}

}  // namespace mcdc
