// Merging the parts of the model. Each of these gives the same result in any order.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "model/model.h"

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

// Sort a list, and make one entry of those for the same line, function or path.
void sum_repeats(std::vector<LineCount>& lines);
void sum_repeats(std::vector<FunctionCount>& functions);
void sum_repeats(std::vector<Vector>& vectors);

// Lists must be as sum_repeats leaves them.
void unite(std::vector<Vector>& into, std::vector<Vector> more);
void unite(std::vector<GcovCondition>& into, const std::vector<GcovCondition>& more);
void unite(Instance& into, Instance more);
// Of one version of one file.
void unite(SourceFile& into, SourceFile more);

}  // namespace mcdc
