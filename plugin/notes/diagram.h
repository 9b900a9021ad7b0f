// A decision as a binary decision diagram, and the numbering of its paths.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace mcdc {

// A successor is the index of a later condition, or one of the two results.
inline constexpr std::int32_t kResultFalse = -1;
inline constexpr std::int32_t kResultTrue = -2;

constexpr bool is_result(std::int32_t successor) { return successor < 0; }

// Where evaluation goes after a condition, by the value of the condition's shown text.
struct Successors {
  std::int32_t if_false = kResultFalse;
  std::int32_t if_true = kResultTrue;

  std::int32_t on(bool value) const { return value ? if_true : if_false; }
  bool operator==(const Successors&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.if_false, self.if_true); }
};

// One entry per condition, in source order. Evaluation starts at the first.
using Diagram = std::vector<Successors>;

// Numbers the paths 0..count-1 after Ball and Larus: a true edge adds the number of paths that
// begin with the false edge beside it, and a false edge adds nothing.
//
//   a && b:   a --true, +1--> b --true, +1--> TRUE      F- is 0, TF is 1, TT is 2
//             |               |
//           FALSE           FALSE
class PathNumbering {
 public:
  // Counts stop growing here, so that no diagram overflows them.
  static constexpr std::uint64_t kMostPaths = std::uint64_t{1} << 53;

  explicit PathNumbering(const Diagram& diagram) : diagram_(diagram), paths_(diagram.size()) {
    for (std::size_t condition = diagram.size(); condition-- > 0;) {
      const Successors& next = diagram[condition];
      paths_[condition] =
          std::min(kMostPaths, paths_from(next.if_false) + paths_from(next.if_true));
    }
  }

  std::uint64_t count() const { return paths_.front(); }

  std::uint64_t paths_from(std::int32_t successor) const {
    return is_result(successor) ? 1 : paths_[static_cast<std::size_t>(successor)];
  }

  std::uint64_t increment(std::size_t condition, bool value) const {
    return value ? paths_from(diagram_[condition].if_false) : 0;
  }

  struct Path {
    std::string values;  // 'T', 'F' or '-' for each condition
    bool result = false;
  };

  Path path(std::uint64_t number) const {
    std::string values(diagram_.size(), '-');
    std::int32_t next = 0;
    while (!is_result(next)) {
      const auto condition = static_cast<std::size_t>(next);
      const bool value = number >= increment(condition, true);
      number -= increment(condition, value);
      values[condition] = value ? 'T' : 'F';
      next = diagram_[condition].on(value);
    }
    return {std::move(values), next == kResultTrue};
  }

  std::uint64_t number_of(const std::string& values) const {
    std::uint64_t number = 0;
    for (std::size_t at = 0; at < values.size(); ++at) number += increment(at, values[at] == 'T');
    return number;
  }

 private:
  const Diagram& diagram_;
  std::vector<std::uint64_t> paths_;
};

}  // namespace mcdc
