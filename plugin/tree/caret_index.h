// Finds a function's candidates by their carets.
#pragma once

#include "gcc.h"
#include "tree/candidates.h"

namespace mcdc {

class CaretIndex {
 public:
  // `vague` picks the carets of several tokens, or else those of one.
  CaretIndex(const std::vector<Candidate>& candidates, bool vague);

  // Appends the indices of those that overlap a span, by caret and then in their order.
  void add_overlapping(source::Span span, std::vector<std::size_t>& indices) const;
  // A span with the carets that overlap it.
  source::Span widened(source::Span span) const;

 private:
  struct Entry {
    std::size_t index = 0;
    source::Span caret;
    std::uint32_t farthest = 0;  // the greatest end of this caret and those before it
  };

  // From the first that overlaps, if any does, to the last that begins in time.
  std::span<const Entry> around(source::Span span) const;

  std::vector<Entry> entries_;
};

}  // namespace mcdc
