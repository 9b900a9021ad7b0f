#include "read/unite.h"

#include <tuple>
#include <utility>

namespace mcdc {
namespace {

std::uint32_t sort_key(const LineCount& line) { return line.line; }
auto sort_key(const FunctionCount& function) {
  return std::tie(function.first_line, function.symbol);
}
const std::string& sort_key(const Vector& vector) { return vector.values; }

// Copies of a line may differ in their number of branches, which are matched by position.
void absorb(LineCount& into, const LineCount& more) {
  into.hits += more.hits;
  into.branches.resize(std::max(into.branches.size(), more.branches.size()));
  for (std::size_t at = 0; at < more.branches.size(); ++at) into.branches[at] += more.branches[at];
}

void absorb(FunctionCount& into, const FunctionCount& more) {
  into.calls += more.calls;
  into.last_line = std::max(into.last_line, more.last_line);
  if (more.name > into.name) into.name = more.name;
}

void absorb(Vector& into, const Vector& more) { unite_sorted(into.tests, more.tests); }

constexpr auto kByKey = [](const auto& left, const auto& right) {
  return sort_key(left) < sort_key(right);
};

template <class Item>
void sort_and_absorb(std::vector<Item>& items) {
  if (items.empty()) return;
  if (!std::is_sorted(items.begin(), items.end(), kByKey)) {
    std::sort(items.begin(), items.end(), kByKey);
  }
  auto kept = items.begin();
  for (auto next = kept + 1; next != items.end(); ++next) {
    if (!kByKey(*kept, *next)) {
      absorb(*kept, *next);
    } else if (++kept != next) {
      *kept = std::move(*next);
    }
  }
  items.erase(kept + 1, items.end());
}

template <class Item>
void unite_by_key(std::vector<Item>& into, std::vector<Item> more) {
  if (into.empty()) return into.swap(more);
  const auto known = static_cast<std::ptrdiff_t>(into.size());
  for (Item& item : more) {
    const auto found = std::lower_bound(into.begin(), into.begin() + known, item, kByKey);
    if (found != into.begin() + known && !kByKey(item, *found)) {
      absorb(*found, item);
    } else {
      into.push_back(std::move(item));
    }
  }
  std::inplace_merge(into.begin(), into.begin() + known, into.end(), kByKey);
}

}  // namespace

void sum_repeats(std::vector<LineCount>& lines) { sort_and_absorb(lines); }
void sum_repeats(std::vector<FunctionCount>& functions) { sort_and_absorb(functions); }
void sum_repeats(std::vector<Vector>& vectors) { sort_and_absorb(vectors); }

void unite(std::vector<Vector>& into, std::vector<Vector> more) {
  unite_by_key(into, std::move(more));
}

// Copies may number or fold their conditions differently; one copy's wording is kept whole.
void unite(std::vector<GcovCondition>& into, const std::vector<GcovCondition>& more) {
  if (into.empty()) into = more;
  const bool reword = std::lexicographical_compare(
      more.begin(), more.end(), into.begin(), into.end(), [](const auto& left, const auto& right) {
        return std::pair(left.index, left.inverted) < std::pair(right.index, right.inverted);
      });
  for (std::size_t at = 0; at < more.size(); ++at) {
    const GcovCondition& wording = reword ? more[at] : into[at];
    into[at] = {wording.index, wording.inverted, into[at].covered_true || more[at].covered_true,
                into[at].covered_false || more[at].covered_false};
  }
}

void unite(Instance& into, Instance more) {
  for (TypedTests& typed : more.typed) {
    if (std::find(into.typed.begin(), into.typed.end(), typed) == into.typed.end()) {
      into.typed.push_back(std::move(typed));
    }
  }
  unite(into.vectors, std::move(more.vectors));
  unite(into.gcov, more.gcov);
  into.gcov_regroups = into.gcov_regroups || more.gcov_regroups;
}

void unite(SourceFile& into, SourceFile more) {
  if (into.excerpt.empty()) into.excerpt.swap(more.excerpt);
  into.excerpt.merge(more.excerpt);
  into.has_counts = into.has_counts || more.has_counts;
  unite_by_key(into.lines, std::move(more.lines));
  unite_by_key(into.functions, std::move(more.functions));
  unite_sorted(into.constant_sites, more.constant_sites);
}

}  // namespace mcdc
