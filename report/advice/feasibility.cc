#include "advice/feasibility.h"

#include <algorithm>
#include <unordered_map>

#include "advice/trial.h"
#include "notes/hash.h"

namespace mcdc::advice {
namespace {

// With fewer conditions, a few trials cost less than a table.
constexpr std::size_t kLeastTabulatedConditions = 64;
constexpr std::size_t kLookUpsPerStep = 16;

// Drops each of `candidates` that `conflicts` does not need, the first first. Of many, most can go,
// so they are tried by halves.
void drop_spare(LiteralSet& literals, std::span<const Literal> candidates, const auto& conflicts) {
  for (const Literal literal : candidates) literals.remove(literal);
  if (!literals.empty() && conflicts(literals)) return;
  for (const Literal literal : candidates) literals.add(literal);
  if (candidates.size() == 1) return;
  drop_spare(literals, candidates.first(candidates.size() / 2), conflicts);
  drop_spare(literals, candidates.subspan(candidates.size() / 2), conflicts);
}

LiteralSet shrink(LiteralSet literals, const auto& conflicts) {
  drop_spare(literals, literals.list(), conflicts);
  return literals;
}

}  // namespace

std::vector<const TypedTests*> forms_of(const Decision& decision) {
  std::vector<const TypedTests*> forms;
  // The many instances of a template differ mostly in their constants.
  std::unordered_map<std::uint64_t, std::vector<const TypedTests*>> by_constants;
  for (const Instance& instance : decision.instances) {
    for (const TypedTests& typed : instance.typed) {
      if (typed.tests.empty()) return {};
      std::uint64_t constants = 0;
      for (const Term& term : typed.terms) constants = mix(constants, term.constant);
      std::vector<const TypedTests*>& alike = by_constants[constants];
      if (std::none_of(alike.begin(), alike.end(),
                       [&](const TypedTests* known) { return *known == typed; })) {
        alike.push_back(&typed);
        forms.push_back(&typed);
      }
    }
  }
  return forms;
}

Form::Form(const TypedTests& typed, Solver& solver, Budget& budget)
    : circuit_(typed), solver_(&solver), budget_(&budget), group_of_(typed.tests.size()) {
  for (LiteralSet& members : circuit_.independent_groups()) {
    for (const Literal literal : members) group_of_[literal.condition] = groups_.size();
    groups_.emplace_back().members = std::move(members);
    if (groups_.back().members.size() >= 2 * kLeastTabulatedConditions) tabulate(groups_.back());
  }
}

// Many tests of one variable, as in `x == 1 || x == 2 || ...`, have about as many combinations.
void Form::tabulate(Group& group) {
  if (!budget_->ample()) return;
  const std::optional<std::vector<Bits>> points = telling_values(circuit_, group.members, *budget_);
  if (!points) return;
  const std::uint32_t variable = circuit_.reads(group.members).front().variable;
  Assignment values(circuit_.terms().size());
  for (const Bits point : *points) {
    values[variable] = point;
    LiteralSet given = given_by(group, values);
    if (2 * given.size() < group.members.size() || !budget_->ample()) return;
    if (witnessed(group, given)) continue;
    group.witnesses.push_back({std::move(given), {values.begin(), values.begin() + variable + 1}});
  }
  group.tabulated = true;
}

LiteralSet Form::given_by(const Group& group, Assignment& values) const {
  LiteralSet given(circuit_.size());
  std::size_t terms = 0;
  for (const Literal member : group.members) {
    if (!member.value) continue;
    const std::optional<bool> value = circuit_.evaluate(member.condition, values);
    if (value) given.add({member.condition, *value});
    terms += circuit_.cone(member.condition).size();
  }
  budget_->spend(terms / 8);
  return given;
}

bool Form::witnessed(Group& group, const LiteralSet& literals) const {
  const std::size_t count = group.witnesses.size();
  const std::size_t last_word = literals.last_word();
  for (std::size_t tried = 0, at = group.last_used; tried < count; ++tried) {
    if (literals.within(group.witnesses[at].literals, last_word)) {
      group.last_used = at;
      budget_->spend(tried / kLookUpsPerStep);
      return true;
    }
    if (++at == count) at = 0;
  }
  budget_->spend(count / kLookUpsPerStep);
  return false;
}

std::optional<LiteralSet> Form::known_conflict(const Group& group,
                                               const LiteralSet& literals) const {
  budget_->spend(2 * group.conflicts.size() / kLookUpsPerStep);
  for (const std::vector<Literal>& known : group.conflicts) {
    if (!std::all_of(known.rbegin(), known.rend(), [&](Literal own) { return literals.has(own); }))
      continue;
    LiteralSet found(circuit_.size());
    for (const Literal own : known) found.add(own);
    return found;
  }
  return {};
}

// False only if it is proved that there is none.
bool Form::look_for_witness(Group& group, const LiteralSet& literals) {
  if (budget_->spent()) return gave_up_ = true;
  if (group.tabulated) return false;
  Assignment values;
  Answer answer = try_values(circuit_, literals, values, *budget_);
  const bool hard = answer == Answer::unknown;
  if (hard) answer = solver_->solve(circuit_, literals, values, *budget_);
  if (answer == Answer::infeasible) return false;

  Witness witness{literals, {}};
  if (answer == Answer::feasible) {
    const LiteralSet given = given_by(group, values);
    if (literals.within(given)) witness = {given, hard ? values : Assignment()};
  } else {
    gave_up_ = true;
  }
  group.last_used = group.witnesses.size();
  group.witnesses.push_back(std::move(witness));
  group.free = group.witnesses.size() == 2 && group.members.size() == 2;
  return true;
}

std::optional<LiteralSet> Form::conflict(const LiteralSet& literals, std::size_t group) {
  Group& own = groups_[group];
  if (own.free) return {};
  const LiteralSet part = literals & own.members;
  if (part.empty() || (!budget_->spent() && witnessed(own, part))) return {};
  if (std::optional<LiteralSet> known = known_conflict(own, part)) return known;
  if (look_for_witness(own, part)) return {};
  LiteralSet found = shrink(part, [&](const LiteralSet& fewer) {
    return !budget_->spent() && !witnessed(own, fewer) && !look_for_witness(own, fewer);
  });
  own.conflicts.push_back(found.list());
  return found;
}

std::optional<LiteralSet> Form::conflict(const LiteralSet& literals) {
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (std::optional<LiteralSet> found = conflict(literals, group)) return found;
  }
  return {};
}

std::optional<Assignment> Form::inputs(const LiteralSet& literals, std::size_t group) const {
  const LiteralSet part = literals & groups_[group].members;
  Assignment values;
  Budget own(1);  // a trial has a limit of its own, and a vector deserves its example
  if (try_values(circuit_, part, values, own) == Answer::feasible) return values;
  for (const Witness& witness : groups_[group].witnesses) {
    if (!witness.solved.empty() && part.within(witness.literals)) return witness.solved;
  }
  return {};
}

Feasibility::Feasibility(std::span<const TypedTests* const> forms, Solver& solver, Budget& budget)
    : budget_(budget) {
  forms_.reserve(forms.size());
  for (const TypedTests* typed : forms) forms_.emplace_back(*typed, solver, budget);
}

bool Feasibility::gave_up() const {
  return std::any_of(forms_.begin(), forms_.end(), [](const Form& form) { return form.gave_up(); });
}

std::optional<LiteralSet> Feasibility::conflict_in_each(const LiteralSet& literals) {
  std::optional<LiteralSet> united;
  for (Form& form : forms_) {
    std::optional<LiteralSet> found = form.conflict(literals);
    if (!found) return {};
    if (united) *found |= *united;
    united = std::move(found);
  }
  return united;
}

std::optional<LiteralSet> Feasibility::conflict(const LiteralSet& literals) {
  std::optional<LiteralSet> found = conflict_in_each(literals);
  if (!found || forms_.size() == 1) return found;
  return shrink(*found,
                [&](const LiteralSet& fewer) { return conflict_in_each(fewer).has_value(); });
}

std::optional<LiteralSet> Feasibility::conflict(const LiteralSet& literals, std::uint32_t latest) {
  if (forms_.size() != 1) return conflict(literals);
  return forms_.front().conflict(literals, forms_.front().group_of(latest));
}

}  // namespace mcdc::advice
