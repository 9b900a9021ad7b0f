#include "advice/feasibility.h"

#include <algorithm>

#include "advice/trial.h"

namespace mcdc::advice {
namespace {

// Drops each literal that `conflicts` does not need.
LiteralSet shrink(LiteralSet literals, const auto& conflicts) {
  for (const Literal literal : literals) {
    literals.remove(literal);
    if (literals.empty() || !conflicts(literals)) literals.add(literal);
  }
  return literals;
}

}  // namespace

std::vector<const TypedTests*> forms_of(const Decision& decision) {
  std::vector<const TypedTests*> forms;
  for (const Instance& instance : decision.instances) {
    for (const TypedTests& typed : instance.typed) {
      if (typed.tests.empty()) return {};
      if (std::none_of(forms.begin(), forms.end(),
                       [&](const TypedTests* known) { return *known == typed; })) {
        forms.push_back(&typed);
      }
    }
  }
  return forms;
}

Form::Form(const TypedTests& typed, Solver& solver)
    : circuit_(typed), solver_(&solver), group_of_(typed.tests.size()) {
  for (LiteralSet& members : circuit_.independent_groups()) {
    for (const Literal literal : members) group_of_[literal.condition] = groups_.size();
    groups_.emplace_back().members = std::move(members);
  }
}

bool Form::witnessed(Group& group, const LiteralSet& literals) {
  const std::size_t count = group.witnesses.size();
  for (std::size_t tried = 0, at = group.last_used; tried < count; ++tried) {
    if (literals.within(group.witnesses[at].literals)) {
      group.last_used = at;
      return true;
    }
    if (++at == count) at = 0;
  }
  return false;
}

std::optional<LiteralSet> Form::known_conflict(const Group& group,
                                               const LiteralSet& literals) const {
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
  Assignment values;
  Answer answer = try_values(circuit_, literals, values);
  const bool hard = answer == Answer::unknown;
  if (hard) answer = solver_->solve(circuit_, literals, values);
  if (answer == Answer::infeasible) return false;

  Witness witness{literals, {}};
  if (answer == Answer::feasible) {
    LiteralSet given(circuit_.size());
    for (const Literal member : group.members) {
      if (!member.value) continue;
      const std::optional<bool> value = circuit_.evaluate(member.condition, values);
      if (value) given.add({member.condition, *value});
    }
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
  if (part.empty() || witnessed(own, part)) return {};
  if (std::optional<LiteralSet> known = known_conflict(own, part)) return known;
  if (look_for_witness(own, part)) return {};
  LiteralSet found = shrink(part, [&](const LiteralSet& fewer) {
    return !witnessed(own, fewer) && !look_for_witness(own, fewer);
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
  if (try_values(circuit_, part, values) == Answer::feasible) return values;
  for (const Witness& witness : groups_[group].witnesses) {
    if (!witness.solved.empty() && part.within(witness.literals)) return witness.solved;
  }
  return {};
}

Feasibility::Feasibility(std::span<const TypedTests* const> forms, Solver& solver) {
  forms_.reserve(forms.size());
  for (const TypedTests* typed : forms) forms_.emplace_back(*typed, solver);
}

bool Feasibility::gave_up() const {
  return std::any_of(forms_.begin(), forms_.end(), [](const Form& form) { return form.gave_up(); });
}

std::optional<LiteralSet> Feasibility::conflict_in_each(const LiteralSet& literals) {
  std::optional<LiteralSet> united;
  for (Form& form : forms_) {
    const std::optional<LiteralSet> found = form.conflict(literals);
    if (!found) return {};
    united = united ? * united |= *found : *found;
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
