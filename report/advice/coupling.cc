#include "advice/coupling.h"

#include <algorithm>
#include <array>
#include <set>

#include "support/sorted.h"

namespace mcdc::advice {
namespace {

// In a group this small, every combination of values is tried, whether a path has it or not.
constexpr std::size_t kMostCombinedConditions = 5;
// Each condition is tried with each after it, or with its nearest ones if that would be more pairs.
constexpr std::size_t kMostPairs = 4096;
// Each is held in memory and printed. The longest chain of conditions has half as many.
constexpr std::uint64_t kMostListedLetters = std::uint64_t{1} << 23;
// Of a decision whose vectors are too many to list.
constexpr std::uint64_t kSampledVectors = 1024;
// Of the decision's budget, for pairs and then for vectors. The rest is for the suite.
constexpr double kStepsForPairs = 2e6;
constexpr double kStepsForVectors = 5e6;

class ConflictFinder {
 public:
  ConflictFinder(std::size_t size, Feasibility& feasibility)
      : size_(size),
        feasibility_(feasibility),
        last_step_(feasibility.budget().step_after(kStepsForPairs)) {}

  const std::set<Conflict>& found() const { return found_; }

  void try_group(const LiteralSet& group) {
    std::vector<std::uint32_t> conditions;
    for (const Literal literal : group) {
      if (out_of_steps()) return;
      LiteralSet alone(size_);
      alone.add(literal);
      keep(feasibility_.conflict(alone, literal.condition));
      if (literal.value) conditions.push_back(literal.condition);
    }
    for (std::size_t first = 0; first < conditions.size() && !out_of_steps(); ++first) {
      const std::size_t end =
          std::min(conditions.size(), first + 1 + kMostPairs / conditions.size());
      for (std::size_t second = first + 1; second < end; ++second) {
        try_combinations(std::array{conditions[first], conditions[second]});
      }
    }
    if (conditions.size() > 2 && conditions.size() <= kMostCombinedConditions) {
      try_combinations(conditions);
    }
  }

  bool keep(const std::optional<LiteralSet>& conflict) {
    if (conflict) found_.insert(conflict->list());
    return conflict.has_value();
  }

 private:
  bool out_of_steps() const { return feasibility_.budget().used() > last_step_; }

  void try_combinations(std::span<const std::uint32_t> conditions) {
    for (std::size_t values = 0; values >> conditions.size() == 0; ++values) {
      LiteralSet literals(size_);
      for (std::size_t place = 0; place < conditions.size(); ++place) {
        literals.add({conditions[place], (values >> place & 1) != 0});
      }
      keep(feasibility_.conflict(literals, conditions.front()));
    }
  }

  std::size_t size_;
  Feasibility& feasibility_;
  std::uint64_t last_step_;
  std::set<Conflict> found_;
};

}  // namespace

bool can_list_paths(const Diagram& diagram) {
  return PathNumbering(diagram).count() <=
         std::min(kMostListedVectors, kMostListedLetters / diagram.size());
}

void find_coupling(const Diagram& diagram, Feasibility& feasibility, Advice& advice) {
  if (feasibility.forms().empty()) return;
  // A conflict of the decision is one of every form, so any form's groups will find it.
  const Form& form = feasibility.forms().front();
  ConflictFinder finder(diagram.size(), feasibility);
  for (std::size_t group = 0; group < form.group_count(); ++group) {
    finder.try_group(form.members(group));
  }
  if (form.group_count() == diagram.size() && finder.found().empty()) return;

  const PathNumbering numbering(diagram);
  const std::uint64_t most = can_list_paths(diagram) ? numbering.count() : kSampledVectors;
  Budget& budget = feasibility.budget();
  const std::uint64_t last_step = budget.step_after(kStepsForVectors);
  std::uint64_t path = 0;
  for (; path < most && budget.used() <= last_step; ++path) {
    std::string values = numbering.path(path).values;
    if (finder.keep(feasibility.conflict(LiteralSet::of(values)))) {
      advice.infeasible_vectors.push_back(std::move(values));
    }
  }
  advice.all_infeasible_listed = path == numbering.count() && !budget.spent();

  advice.conflicts.assign(finder.found().begin(), finder.found().end());
  for (const Conflict& conflict : advice.conflicts) {
    for (const Literal one : conflict) {
      for (const Literal other : conflict) {
        if (one != other) advice.conditions[one.condition].coupled_with.push_back(other.condition);
      }
    }
  }
  for (ConditionAdvice& condition : advice.conditions) sort_unique(condition.coupled_with);
}

}  // namespace mcdc::advice
