#include "explain/ties.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "criteria/formula.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

using advice::Conflict;
using advice::Literal;

constexpr std::size_t kMostTieNotes = 12;

std::vector<std::uint32_t> conditions_of(const Conflict& conflict) {
  std::vector<std::uint32_t> conditions;
  conditions.reserve(conflict.size());
  for (const Literal literal : conflict) conditions.push_back(literal.condition);
  return conditions;
}

std::string describe(const Conflict& conflict, const Names& names) {
  const Literal last = conflict.back();
  if (conflict.size() == 1) {
    return fmt::format("{} is never {}", names[last.condition], truth(last.value));
  }
  if (std::all_of(conflict.begin(), conflict.end(),
                  [&](Literal literal) { return literal.value == last.value; })) {
    return fmt::format("{} cannot {} be {}", names.of(conditions_of(conflict)),
                       conflict.size() == 2 ? "both" : "all", truth(last.value));
  }
  return fmt::format("{} cannot be {} when {}", names[last.condition], truth(last.value),
                     names.state(std::span(conflict).first(conflict.size() - 1)));
}

// Words each conflict once, and draws together those that make one fact.
class TieNotes {
 public:
  TieNotes(const advice::Advice& advice, const Names& names)
      : advice_(advice), names_(names), follows_(advice.conditions.size()) {}

  std::vector<std::string> write() {
    for (std::uint32_t condition = 0; condition < follows_.size(); ++condition) {
      if (!follows_[condition]) describe_equals(condition);
    }
    for (const Conflict& conflict : advice_.conflicts) {
      const bool repeats = std::any_of(conflict.begin(), conflict.end(), [&](Literal literal) {
        return follows_[literal.condition];
      });
      if (repeats || conflict.size() == 1 || in_a_family(conflict)) continue;
      const Conflict family = family_of(conflict);
      if (family.size() > conflict.size()) {
        families_.push_back(family);
        notes_.push_back(fmt::format("weakly coupled: at most one of {} can be {}",
                                     names_.of(conditions_of(family)),
                                     truth(family.front().value)));
      } else {
        notes_.push_back("weakly coupled: " + describe(conflict, names_));
      }
    }
    return std::move(notes_);
  }

 private:
  bool clash(Literal first, Literal second) const {
    return std::binary_search(advice_.conflicts.begin(), advice_.conflicts.end(),
                              Conflict{std::min(first, second), std::max(first, second)});
  }

  void describe_equals(std::uint32_t leader) {
    for (const bool same : {true, false}) {
      std::vector<std::uint32_t> others;
      for (const std::uint32_t other : advice_.conditions[leader].coupled_with) {
        if (other > leader && !follows_[other] && clash({leader, true}, {other, !same}) &&
            clash({leader, false}, {other, same})) {
          others.push_back(other);
          follows_[other] = true;
        }
      }
      if (others.empty()) continue;
      notes_.push_back(fmt::format("strongly coupled: {} always has the {} {}", names_[leader],
                                   same ? "same value as" : "opposite value to",
                                   names_.of(others)));
    }
  }

  // Literals of one value that each exclude all the others, as in `k == 1 || k == 2 || k == 3`.
  Conflict family_of(const Conflict& conflict) const {
    Conflict family = conflict;
    if (conflict.size() != 2 || conflict.front().value != conflict.back().value) return family;
    for (const std::uint32_t other : advice_.conditions[conflict.front().condition].coupled_with) {
      const Literal candidate{other, conflict.front().value};
      if (!follows_[other] && std::all_of(family.begin(), family.end(), [&](Literal member) {
            return clash(member, candidate);
          })) {
        family.push_back(candidate);
      }
    }
    std::sort(family.begin(), family.end());
    return family;
  }

  bool in_a_family(const Conflict& conflict) const {
    return std::any_of(families_.begin(), families_.end(), [&](const Conflict& family) {
      return std::includes(family.begin(), family.end(), conflict.begin(), conflict.end());
    });
  }

  const advice::Advice& advice_;
  const Names& names_;
  std::vector<bool> follows_;  // strongly coupled with an earlier condition
  std::vector<Conflict> families_;
  std::vector<std::string> notes_;
};

// A part of the decision after some conditions were given values.
struct Residue {
  std::optional<bool> constant;
  std::string text;
  Formula::Node::Kind kind = Formula::Node::Kind::condition;
};

Residue join(const Residue& left, const Residue& right, Formula::Node::Kind kind) {
  const bool conjunction = kind == Formula::Node::Kind::conjunction;
  if (left.constant) return left.constant == conjunction ? right : left;
  if (right.constant) return right.constant == conjunction ? left : right;
  const auto operand = [&](const Residue& side) {
    const bool bare = side.kind == kind || side.kind == Formula::Node::Kind::condition;
    return bare ? side.text : '(' + side.text + ')';
  };
  return {{}, operand(left) + (conjunction ? " && " : " || ") + operand(right), kind};
}

Residue residue_of(const Decision& decision, const std::vector<Literal>& settled) {
  const Formula formula = reduce(decision.diagram).value();
  std::vector<Residue> parts(formula.nodes.size());
  for (const Literal literal : settled) {
    parts[literal.condition].constant = literal.value != formula.nodes[literal.condition].negated;
  }
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Formula::Node& node = formula.nodes[index];
    if (node.kind != Formula::Node::Kind::condition) {
      parts[index] = join(parts[node.left], parts[node.right], node.kind);
      continue;
    }
    const std::string& text = decision.conditions[index].text;
    const bool simple = text.find_first_of(" =<>?,&|^+-*/%") == std::string::npos;
    const bool loose =
        text.find_first_of("?,") != std::string::npos || text.find(" = ") != std::string::npos;
    const bool enclosed = !simple && (node.negated || loose);
    parts[index].text = (node.negated ? "!" : "") + (enclosed ? '(' + text + ')' : text);
  }
  return parts.back();
}

}  // namespace

std::string why_impossible(const advice::Advice& advice, Literal outcome, const Names& names) {
  const advice::Impossibility& why = advice.conditions[outcome.condition].on(outcome.value);
  const std::string& name = names[outcome.condition];
  if (why.because == std::vector<Conflict>{{outcome}}) {
    return fmt::format("no value of its operands makes {} {}", name, truth(outcome.value));
  }
  std::string claim = name + " is never reached";
  if (why.obstacle == advice::Obstacle::never_has_value) {
    claim = fmt::format("{} is always {} when it is reached", name, truth(!outcome.value));
  } else if (why.obstacle == advice::Obstacle::always_masked) {
    claim = fmt::format("{} is always masked when it is {}", name, truth(outcome.value));
  }
  std::vector<std::string> causes;
  causes.reserve(why.because.size());
  for (const Conflict& conflict : why.because) causes.push_back(describe(conflict, names));
  return causes.empty() ? claim : claim + ", because " + listed(causes, "and", 3);
}

void add_coupling_notes(const advice::Advice& advice, const Names& names,
                        std::vector<std::string>& notes) {
  if (advice.conflicts.empty()) return;
  std::vector<std::string> ties = TieNotes(advice, names).write();
  if (const std::size_t count = ties.size(); count > kMostTieNotes) {
    ties.resize(kMostTieNotes - 1);
    ties.push_back(fmt::format("there are {} more ties", count - ties.size()));
  }
  notes.insert(notes.end(), ties.begin(), ties.end());
  if (advice.infeasible_vectors.empty()) return;
  const std::vector<std::string>& vectors = advice.infeasible_vectors;
  notes.push_back(advice.all_infeasible_listed && vectors.size() * vectors.front().size() <= 48
                      ? "no input gives " + listed(vectors, "or")
                      : fmt::format("no input gives {}{} of its vectors",
                                    advice.all_infeasible_listed ? "" : "at least ",
                                    vectors.size()));
}

std::vector<std::string> redundancy_warnings(const Decision& decision, const advice::Advice& advice,
                                             const Names& names) {
  if (advice.false_impossible || advice.true_impossible) {
    return {fmt::format("the decision is always {}: no condition can affect the result",
                        truth(advice.false_impossible))};
  }
  std::vector<std::string> warnings;
  if (!advice.idle_variables.empty()) {
    std::vector<std::string> variables;
    variables.reserve(advice.idle_variables.size());
    for (const std::string& variable : advice.idle_variables) variables.push_back(quote(variable));
    warnings.push_back(fmt::format("testing {} cannot affect the result", listed(variables)));
    const Residue residue = residue_of(decision, advice.idle_conditions);
    if (!advice.idle_conditions.empty() && !residue.constant) {
      warnings.back() += ": the decision is just " + quote(residue.text);
    }
  }
  for (std::uint32_t condition = 0; condition < advice.conditions.size(); ++condition) {
    const std::optional<bool> stuck = advice.conditions[condition].redundant;
    if (stuck && std::none_of(advice.idle_conditions.begin(), advice.idle_conditions.end(),
                              [&](Literal idle) { return idle.condition == condition; })) {
      warnings.push_back(
          fmt::format("{} cannot affect the result: `{}` in its place gives the same",
                      names[condition], truth(*stuck)));
    }
  }
  return warnings;
}

}  // namespace mcdc::explain
