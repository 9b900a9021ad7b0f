#include "criteria/masking.h"

#include <algorithm>

namespace mcdc {

// A condition is unmasked if its other edge can lead to the other result without meeting the path
// that was taken. If not, the last condition evaluated before the latest such meeting masked it.
//
//   (a || b) && c, run as T-F:    a ====> c ====> FALSE
//                                 |       ^         ^       a's other edge meets the path at c
//                                 +-> b --+---------+       or at FALSE, so c masked it
std::vector<std::int32_t> maskers(const Diagram& diagram, std::string_view values) {
  const auto size = static_cast<std::int32_t>(diagram.size());
  const std::size_t last = values.find_last_not_of('-');
  const std::int32_t result = diagram[last].on(values[last] == 'T');

  // For each condition, the last evaluated one before the latest meeting from there; `size` if a
  // way leads to the other result.
  std::vector<std::int32_t> latest(diagram.size());
  std::int32_t previous = 0;
  for (std::size_t condition = 0; condition < diagram.size(); ++condition) {
    latest[condition] = previous;
    if (values[condition] != '-') previous = static_cast<std::int32_t>(condition);
  }
  const auto latest_from = [&](std::int32_t next) {
    if (!is_result(next)) return latest[static_cast<std::size_t>(next)];
    return next == result ? static_cast<std::int32_t>(last) : size;
  };

  std::vector<std::int32_t> found(diagram.size(), kNotEvaluated);
  for (std::size_t condition = diagram.size(); condition-- > 0;) {
    const Successors& next = diagram[condition];
    if (values[condition] == '-') {
      latest[condition] = std::max(latest_from(next.if_false), latest_from(next.if_true));
    } else {
      const std::int32_t masker = latest_from(next.on(values[condition] != 'T'));
      found[condition] = masker == size ? kUnmasked : masker;
    }
  }
  return found;
}

std::uint32_t short_circuited_by(std::string_view values, std::uint32_t skipped) {
  return static_cast<std::uint32_t>(values.find_last_not_of('-', skipped));
}

std::optional<bool> evaluate(const Diagram& diagram, std::string_view values) {
  if (values.empty() || values.size() != diagram.size()) return {};
  std::int32_t next = 0;
  for (std::size_t condition = 0; condition < values.size(); ++condition) {
    const char value = values[condition];
    if (static_cast<std::int32_t>(condition) != next) {
      if (value != '-') return {};
    } else if (value == 'T' || value == 'F') {
      next = diagram[condition].on(value == 'T');
    } else {
      return {};
    }
  }
  return next == kResultTrue;
}

}  // namespace mcdc
