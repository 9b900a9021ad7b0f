#include "tree/caret_index.h"

namespace mcdc {

CaretIndex::CaretIndex(const std::vector<Candidate>& candidates, bool vague) {
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const source::Span caret = candidates[index].caret;
    if (!caret.empty() && (caret.end - caret.begin > 1) == vague)
      entries_.push_back({index, caret});
  }
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.caret.begin; });
  std::uint32_t farthest = 0;
  for (Entry& entry : entries_) entry.farthest = farthest = std::max(farthest, entry.caret.end);
}

std::span<const CaretIndex::Entry> CaretIndex::around(source::Span span) const {
  const auto first = std::ranges::upper_bound(entries_, span.begin, {}, &Entry::farthest);
  return {first, std::partition_point(first, entries_.end(), [&](const Entry& entry) {
            return entry.caret.begin < span.end;
          })};
}

void CaretIndex::add_overlapping(source::Span span, std::vector<std::size_t>& indices) const {
  for (const Entry& entry : around(span)) {
    if (entry.caret.overlaps(span)) indices.push_back(entry.index);
  }
}

source::Span CaretIndex::widened(source::Span span) const {
  const std::span<const Entry> near = around(span);
  if (near.empty()) return span;
  return {std::min(span.begin, near.front().caret.begin), std::max(span.end, near.back().farthest)};
}

}  // namespace mcdc
