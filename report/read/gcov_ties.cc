#include "read/gcov_ties.h"

#include <algorithm>

#include "read/unite.h"

namespace mcdc {
namespace {

std::uint64_t key_of(Gcno::Line line) { return std::uint64_t{line.source} << 32 | line.number; }

}  // namespace

GcovTies::GcovTies(const Gcno& gcno, const notes::Unit& unit,
                   const std::vector<std::uint32_t>& same_as)
    : unit_(unit), views_(unit.decisions.size()) {
  std::unordered_map<std::string_view, const notes::GcovFunction*> described;
  for (const notes::GcovFunction& function : unit.gcov_functions) {
    described.emplace(function.symbol, &function);
  }
  for (const Gcno::Function& function : gcno.functions) {
    if (function.artificial) continue;
    const auto found = described.find(function.symbol);
    const bool known =
        found != described.end() && found->second->decisions.size() == function.decisions.size();
    for (std::size_t index = 0; index < function.decisions.size(); ++index) {
      const Gcno::Decision& decision = function.decisions[index];
      const auto* ours = known ? &found->second->decisions[index] : nullptr;
      if (ours != nullptr && ours->size() != decision.conditions) ours = nullptr;
      if (decision.conditions == 0) continue;
      for (const Gcno::Line line : decision.lines) {
        by_line_[key_of({same_as[line.source], line.number})].push_back(
            {function.symbol, decision.conditions, ours});
      }
    }
  }
}

void GcovTies::tie(Gcno::Line line, std::string_view symbol,
                   const std::vector<ListedDecision>& listed) {
  const auto found = by_line_.find(key_of(line));
  if (found == by_line_.end()) return;
  const std::lock_guard lock(mutex_);
  for (const bool own_lines : {true, false}) {
    std::vector<Expected*> expected;
    for (Expected& each : found->second) {
      if (!each.seen && (!own_lines || each.symbol == symbol)) expected.push_back(&each);
    }
    const auto same_size = [](const Expected* left, const ListedDecision& right) {
      return left->conditions == right.conditions;
    };
    if (!std::equal(expected.begin(), expected.end(), listed.begin(), listed.end(), same_size)) {
      continue;
    }
    for (std::size_t index = 0; index < listed.size(); ++index) {
      expected[index]->seen = true;
      if (expected[index]->ours != nullptr) record(*expected[index]->ours, listed[index]);
    }
    return;
  }
}

void GcovTies::record(const std::vector<notes::GcovCondition>& ours, const ListedDecision& listed) {
  const std::uint32_t first = ours.front().decision;
  std::vector<GcovCondition> conditions(ours.size());
  std::vector<bool> met(ours.size());
  bool same_group = first != notes::kNone && ours.size() <= kMostGcovConditions &&
                    unit_.decisions[first].diagram.size() == ours.size();
  for (std::uint32_t index = 0; same_group && index < ours.size(); ++index) {
    const notes::GcovCondition& tie = ours[index];
    same_group = tie.decision == first && !met[tie.condition];
    if (!same_group) break;
    met[tie.condition] = true;
    const bool has_true = (listed.missing_true >> index & 1) == 0;
    const bool has_false = (listed.missing_false >> index & 1) == 0;
    conditions[tie.condition] = {index, tie.inverted, tie.inverted ? has_false : has_true,
                                 tie.inverted ? has_true : has_false};
  }
  if (same_group) return unite(views_[first].conditions, conditions);
  for (const notes::GcovCondition& tie : ours) {
    if (tie.decision != notes::kNone) views_[tie.decision].regroups = true;
  }
}

}  // namespace mcdc
