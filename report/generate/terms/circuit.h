// Evaluates terms again for other values of their variables, without running the function.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/terms/terms.h"

namespace mcdc::generate {

// Some terms and all that they are made of.
struct Circuit {
  std::vector<TermId> roots;
  std::vector<TermId> variables;  // ascending, as the rest
  std::vector<TermId> gates;      // the rest, constants included
};

class Evaluator {
 public:
  explicit Evaluator(const Terms& terms) : terms_(terms) {}

  Circuit circuit_of(std::vector<TermId> roots);

  // For each of `candidates`, whether a chain of shared variables ties it to `goal`.
  std::vector<bool> tied_to(TermId goal, const std::vector<TermId>& candidates);

  // A variable's value is set here; any other term's is that of the last evaluation.
  Bits& operator[](TermId term) { return values_[term]; }

  // Whether every root is true.
  bool holds(const Circuit& circuit);

  // Gates evaluated so far: a measure of effort that does not depend on the machine.
  std::uint64_t effort() const { return effort_; }

 private:
  const Terms& terms_;
  std::vector<Bits> values_;
  std::vector<std::uint32_t> visited_;  // holds `visit_` for the terms of the current walk
  std::uint32_t visit_ = 0;
  std::vector<TermId> leaders_;  // union-find
  std::uint64_t effort_ = 0;
};

}  // namespace mcdc::generate
