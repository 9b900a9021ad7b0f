#include "advice/redundancy.h"

#include <algorithm>
#include <array>

#include "advice/path_finder.h"

namespace mcdc::advice {
namespace {

// Each variable takes a search of its own, so a decision's size bounds the work.
constexpr std::size_t kMostConditionsForVariables = 128;

// For all the searches here, whatever the suite took.
constexpr double kStepsForRedundancy = 2e6;

bool has_no_path(const Diagram& diagram, LiteralSet edges, Feasibility& feasibility) {
  feasibility.budget().spend(diagram.size() / 4);
  if (!prune(diagram, edges)) return true;
  PathFinder finder(diagram, feasibility);
  return !finder.find(edges) && finder.searches_abandoned() == 0;
}

// True for the inputs that make `diagram` true and then a copy of it false.
Diagram true_then_false(const Diagram& diagram) {
  const auto size = static_cast<std::int32_t>(diagram.size());
  const auto first = [&](std::int32_t next) { return next == kResultTrue ? size : next; };
  const auto second = [&](std::int32_t next) {
    if (!is_result(next)) return next + size;
    return next == kResultTrue ? kResultFalse : kResultTrue;
  };
  Diagram both;
  for (const Successors& next : diagram)
    both.push_back({first(next.if_false), first(next.if_true)});
  for (const Successors& next : diagram) {
    both.push_back({second(next.if_false), second(next.if_true)});
  }
  return both;
}

// The tests, and then the same tests with another value in the place of `variable`.
TypedTests with_changed_copy(const Circuit& circuit, std::uint32_t variable) {
  TypedTests both = circuit.typed();
  std::vector<std::uint32_t> copy(circuit.terms().size());
  for (std::uint32_t index = 0; index < copy.size(); ++index) {
    Term term = circuit.term(index);
    if (term.operand_count() >= 1) term.left = copy[term.left];
    if (term.operand_count() == 2) term.right = copy[term.right];
    copy[index] = index;
    if (index != variable && term == circuit.term(index)) continue;
    copy[index] = static_cast<std::uint32_t>(both.terms.size());
    both.terms.push_back(std::move(term));
  }
  for (const std::uint32_t test : circuit.typed().tests) both.tests.push_back(copy[test]);
  return both;
}

// A variable with one condition can be idle only through that condition, which would be redundant.
bool suspect(const Circuit& circuit, std::uint32_t variable, const Advice& advice) {
  std::size_t coupled = 0;
  for (std::uint32_t condition = 0; condition < circuit.size(); ++condition) {
    if (!circuit.reads(condition, variable)) continue;
    if (advice.conditions[condition].redundant) return true;
    if (!advice.conditions[condition].coupled_with.empty()) ++coupled;
  }
  return coupled > 1;
}

// If all the conditions that read an idle variable read no other, they can be given values.
void settle_idle_conditions(const Circuit& circuit, const std::vector<std::uint32_t>& idle,
                            Advice& advice) {
  Assignment zeros(circuit.terms().size());
  std::vector<Literal> settled;
  for (std::uint32_t condition = 0; condition < circuit.size(); ++condition) {
    const auto idle_reads = std::count_if(idle.begin(), idle.end(), [&](std::uint32_t variable) {
      return circuit.reads(condition, variable);
    });
    if (idle_reads == 0) continue;
    const std::optional<bool> value = circuit.evaluate(condition, zeros);
    if (!value || static_cast<std::size_t>(idle_reads) < circuit.reads(condition).size()) return;
    settled.push_back({condition, *value});
  }
  advice.idle_conditions = std::move(settled);
}

void find_idle_variables(const Diagram& diagram, Feasibility& feasibility, Solver& solver,
                         Advice& advice) {
  const Diagram doubled = true_then_false(diagram);
  const LiteralSet edges = giving(doubled, true);
  const auto idle_in = [&](const Form& form, const std::string& name) {
    const std::optional<std::uint32_t> variable = form.circuit().variable_named(name);
    if (!variable || !feasibility.budget().ample()) return false;
    const TypedTests typed = with_changed_copy(form.circuit(), *variable);
    Feasibility of_both(std::array{&typed}, solver, feasibility.budget());
    return has_no_path(doubled, edges, of_both);
  };
  const std::vector<Form>& forms = feasibility.forms();
  const Circuit& circuit = forms.front().circuit();
  std::vector<std::uint32_t> idle;
  for (const Read& read : circuit.reads(LiteralSet::all(diagram.size()))) {
    const std::string& name = circuit.term(read.variable).name;
    if (suspect(circuit, read.variable, advice) &&
        std::all_of(forms.begin(), forms.end(),
                    [&](const Form& form) { return idle_in(form, name); })) {
      idle.push_back(read.variable);
      advice.idle_variables.push_back(name);
    }
  }
  if (forms.size() == 1) settle_idle_conditions(circuit, idle, advice);
}

}  // namespace

void find_redundancy(const Shape& shape, Feasibility& feasibility, Solver& solver, Advice& advice) {
  if (advice.conflicts.empty()) return;
  Budget& budget = feasibility.budget();
  budget.renew(kStepsForRedundancy);
  for (std::uint32_t condition = 0; condition < shape.size() && budget.ample(); ++condition) {
    const Diagram sensitive = shape.sensitive_to(condition);
    const LiteralSet mattering = giving(sensitive, true);
    for (const bool value : {false, true}) {
      LiteralSet edges = mattering;
      edges.remove({condition, value});
      if (has_no_path(sensitive, edges, feasibility)) {
        advice.conditions[condition].redundant = value;
      }
    }
  }
  if (shape.size() <= kMostConditionsForVariables) {
    find_idle_variables(shape.diagram(), feasibility, solver, advice);
  }
}

}  // namespace mcdc::advice
