#include "generate/terms/circuit.h"

#include <algorithm>

namespace mcdc::generate {

Circuit Evaluator::circuit_of(std::vector<TermId> roots) {
  values_.resize(terms_.size());
  visited_.resize(terms_.size());
  ++visit_;
  std::vector<TermId> pending = roots;
  Circuit circuit{std::move(roots), {}, {}};
  while (!pending.empty()) {
    const TermId term = pending.back();
    pending.pop_back();
    if (term == 0 || visited_[term] == visit_) continue;
    visited_[term] = visit_;
    const Node& node = terms_[term];
    (node.fn == Fn::variable ? circuit.variables : circuit.gates).push_back(term);
    for (const TermId operand : {node.a, node.b, node.c}) {
      if (operand != 0) pending.push_back(operand);
    }
  }
  std::sort(circuit.variables.begin(), circuit.variables.end());
  std::sort(circuit.gates.begin(), circuit.gates.end());
  effort_ += 8 * circuit.gates.size();
  return circuit;
}

std::vector<bool> Evaluator::tied_to(TermId goal, const std::vector<TermId>& candidates) {
  std::vector<TermId> roots = candidates;
  roots.push_back(goal);
  const Circuit circuit = circuit_of(std::move(roots));
  leaders_.resize(terms_.size());
  const auto leader_of = [&](TermId term) {
    while (leaders_[term] != term) term = leaders_[term] = leaders_[leaders_[term]];
    return term;
  };
  for (const TermId term : circuit.variables) leaders_[term] = term;
  for (const TermId term : circuit.gates) {
    leaders_[term] = term;
    const Node& node = terms_[term];
    for (const TermId operand : {node.a, node.b, node.c}) {
      if (terms_[operand].fn != Fn::constant) leaders_[leader_of(term)] = leader_of(operand);
    }
  }
  std::vector<bool> tied;
  tied.reserve(candidates.size());
  for (const TermId candidate : candidates) tied.push_back(leader_of(candidate) == leader_of(goal));
  return tied;
}

bool Evaluator::holds(const Circuit& circuit) {
  for (const TermId term : circuit.gates) {
    const Node& node = terms_[term];
    values_[term] = evaluate_node(node, values_[node.a], values_[node.b], values_[node.c]);
  }
  effort_ += circuit.gates.size();
  return std::all_of(circuit.roots.begin(), circuit.roots.end(),
                     [&](TermId root) { return values_[root] != 0; });
}

}  // namespace mcdc::generate
