#include "explain/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "explain/explanation.h"
#include "notes/utf8.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

constexpr std::size_t kLongestQuote = 72;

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
  return listed(items);
}

std::string Names::state(std::span<const advice::Literal> literals) const {
  std::vector<std::string> clauses;
  while (!literals.empty()) {
    const advice::Literal first = literals.front();
    std::size_t run = 1;
    while (run < literals.size() &&
           literals[run] == advice::Literal{literals[run - 1].condition + 1, first.value}) {
      ++run;
    }
    if (run < 4) {
      run = 1;
      clauses.push_back(names_[first.condition] + " is " + truth(first.value));
    } else {
      clauses.push_back(fmt::format("{} to {} are all {}", label(first.condition),
                                    label(literals[run - 1].condition), truth(first.value)));
    }
    literals = literals.subspan(run);
  }
  return listed(clauses, "and", clauses.size());
}

}  // namespace mcdc::explain
