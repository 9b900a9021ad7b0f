// Joining lists, most of which stand for sets.
#pragma once

#include <algorithm>
#include <vector>

namespace mcdc {

// Both lists are sorted and without repeats.
template <class Item>
void unite_sorted(std::vector<Item>& into, const std::vector<Item>& more) {
  if (std::includes(into.begin(), into.end(), more.begin(), more.end())) return;
  const auto added = into.insert(into.end(), more.begin(), more.end());
  std::inplace_merge(into.begin(), added, into.end());
  into.erase(std::unique(into.begin(), into.end()), into.end());
}

template <class Item>
void sort_unique(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  std::move(more.begin(), more.end(), std::back_inserter(items));
}

}  // namespace mcdc
