// Proves that facts cannot be shown. It walks each block once, and wherever it knows less than a
// run would (loops, memory, calls, floating-point arithmetic) it allows any value. So no bound,
// restriction or stub enters into its proofs.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "generate/objectives/objectives.h"
#include "generate/terms/circuit.h"
#include "generate/terms/solver.h"

namespace mcdc::generate {

class Prover {
 public:
  Prover(const Subject& subject, const Objectives& objectives);

  // `possible` only says that there is no proof.
  Answer ask(Fact fact, bool may_take_long, Deadline deadline);

  std::uint64_t effort() const { return solver_.effort(); }

 private:
  class Walk;
  // For each condition, by value: the condition may be evaluated so.
  using Evaluation = std::vector<std::array<Value, 2>>;

  Value possibility(Fact fact);

  const Subject& subject_;
  const Objectives& objectives_;
  Terms terms_;
  Evaluator evaluator_{terms_};
  Solver solver_{terms_};
  std::uint32_t unknowns_ = 0;
  std::map<std::uint32_t, std::vector<Evaluation>> evaluations_;  // by decision; one for each call
  std::map<Fact, Value> others_;
};

}  // namespace mcdc::generate
