#include "explain/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "explain/explanation.h"
#include "notes/utf8.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

constexpr std::size_t kLongestQuote = 72;
constexpr std::size_t kMostNamed = 8;

}  // namespace

std::string label(std::size_t condition) {
  std::string letters;
  for (std::size_t rest = condition + 1; rest > 0; rest = (rest - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
  }
  return letters;
}

std::string quote(std::string_view text) {
  if (text.size() <= kLongestQuote) return '`' + one_line(text) + '`';
  std::size_t size = 0;
  while (size < kLongestQuote - 4) size += character_size(text.substr(size));
  return '`' + one_line(text.substr(0, size)) + "...`";
}

Names::Names(const Decision& decision) {
  const std::vector<Condition>& conditions = decision.conditions;
  names_.reserve(conditions.size());
  for (const Condition& condition : conditions) names_.push_back(quote(condition.text));
  if (conditions.size() == 1) return;
  std::vector<std::string> sorted = names_;
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t condition = 0; condition < conditions.size(); ++condition) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), names_[condition]);
    if (end - first > 1) names_[condition] += " (" + label(condition) + ')';
  }
}

std::string Names::of(std::span<const std::uint32_t> conditions) const {
  std::vector<std::string> items;
  items.reserve(conditions.size());
  for (const std::uint32_t condition : conditions) items.push_back(names_[condition]);
  return listed(items, "and", kMostNamed);
}

std::string Names::state(std::span<const advice::Literal> literals) const {
  std::string words;
  if (literals.size() <= 2) {
    for (const advice::Literal literal : literals) {
      if (!words.empty()) words += " and ";
      words.append(names_[literal.condition]).append(" is ").append(truth(literal.value));
    }
    return words;
  }
  for (const bool value : {literals.front().value, !literals.front().value}) {
    std::vector<std::uint32_t> conditions;
    for (const advice::Literal literal : literals) {
      if (literal.value == value) conditions.push_back(literal.condition);
    }
    if (conditions.empty()) continue;
    if (!words.empty()) words += ", and ";
    words += fmt::format("{} {} {}", all_of(conditions), conditions.size() == 1 ? "is" : "are",
                         truth(value));
  }
  return words;
}

std::string Names::all_of(std::span<const std::uint32_t> conditions) const {
  if (conditions.size() <= kMostNamed) return of(conditions);
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < conditions.size(); first = ++last) {
    while (last + 1 < conditions.size() && conditions[last + 1] == conditions[last] + 1) ++last;
    runs.push_back(label(conditions[first]) +
                   (last > first ? " to " + label(conditions[last]) : ""));
  }
  return "conditions " + listed(runs, "and", runs.size());
}

}  // namespace mcdc::explain
