// What the user says of the inputs: values, ranges, and the sizes of what pointers point at.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generate/subject.h"
#include "generate/terms/bits.h"

namespace mcdc::generate {

// The bits of the lowest and highest value. For a pointer: 0 is null, and 1 is not.
struct Interval {
  Bits low = 0;
  Bits high = 0;
};

template <class Limit>
struct Restriction {
  std::string pattern;
  Limit limit;
};

// Inputs are named as in C, from a parameter, a global or `stub()`; `[]` stands for any index.
class Restrictions {
 public:
  // Each of `values` is NAME=VALUE or NAME=LOW..HIGH, and each of `sizes` NAME=COUNT. Throws
  // Error(usage) for a name that the function has no input for, or a value outside its type.
  Restrictions(const Subject& subject, const std::vector<std::string>& values,
               const std::vector<std::string>& sizes);

  // `input` spells every step through a pointer as an index: `config[0].limit`.
  std::optional<Interval> interval_of(const std::string& input) const;
  std::optional<std::uint64_t> count_of(const std::string& pointer) const;

  bool empty() const { return intervals_.empty() && counts_.empty(); }

 private:
  std::vector<Restriction<Interval>> intervals_;
  std::vector<Restriction<std::uint64_t>> counts_;
};

}  // namespace mcdc::generate
