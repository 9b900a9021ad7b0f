// Which literals can hold in one evaluation. Each answer is kept, so that most questions are
// settled by an earlier input or an earlier conflict.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "advice/budget.h"
#include "advice/circuit.h"
#include "advice/solver.h"
#include "model/model.h"

namespace mcdc::advice {

// A decision's distinct typed tests. None if one copy's tests are not known, since a proof must
// hold for all.
std::vector<const TypedTests*> forms_of(const Decision& decision);

// Of one compiled form.
class Form {
 public:
  Form(const TypedTests& typed, Solver& solver, Budget& budget);

  const Circuit& circuit() const { return circuit_; }
  bool gave_up() const { return gave_up_; }
  std::size_t group_count() const { return groups_.size(); }
  std::size_t group_of(std::uint32_t condition) const { return group_of_[condition]; }
  const LiteralSet& members(std::size_t group) const { return groups_[group].members; }

  // Literals of the group, all among `literals`, that cannot hold together, with none to spare.
  std::optional<LiteralSet> conflict(const LiteralSet& literals, std::size_t group);
  std::optional<LiteralSet> conflict(const LiteralSet& literals);

  // The simplest inputs that give the group's part of `literals`.
  std::optional<Assignment> inputs(const LiteralSet& literals, std::size_t group) const;

 private:
  struct Witness {
    LiteralSet literals;
    Assignment solved;  // its inputs, unless trying values would find them again
  };
  struct Group {
    LiteralSet members;
    std::vector<Witness> witnesses;
    std::size_t last_used = 0;
    std::vector<std::vector<Literal>> conflicts;
    bool free = false;       // one condition that can have either value
    bool tabulated = false;  // what no witness has, no input gives
  };

  void tabulate(Group& group);
  LiteralSet given_by(const Group& group, Assignment& values) const;
  bool witnessed(Group& group, const LiteralSet& literals) const;
  std::optional<LiteralSet> known_conflict(const Group& group, const LiteralSet& literals) const;
  bool look_for_witness(Group& group, const LiteralSet& literals);

  Circuit circuit_;
  Solver* solver_;
  Budget* budget_;
  std::vector<Group> groups_;
  std::vector<std::size_t> group_of_;
  bool gave_up_ = false;
};

// Of a decision: literals conflict only if they do in all its forms. With no forms, none conflict.
class Feasibility {
 public:
  Feasibility(std::span<const TypedTests* const> forms, Solver& solver, Budget& budget);

  std::vector<Form>& forms() { return forms_; }
  Budget& budget() const { return budget_; }
  bool gave_up() const;

  std::optional<LiteralSet> conflict(const LiteralSet& literals);
  // Quicker, if there is none without the literal of `latest`.
  std::optional<LiteralSet> conflict(const LiteralSet& literals, std::uint32_t latest);

 private:
  std::optional<LiteralSet> conflict_in_each(const LiteralSet& literals);

  Budget& budget_;
  std::vector<Form> forms_;
};

}  // namespace mcdc::advice
