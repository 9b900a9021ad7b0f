// Z3, for what trying values cannot settle. It starts at the first question.
#pragma once

#include <memory>

#include "advice/circuit.h"
#include "advice/trial.h"

namespace z3 {
class solver;
}  // namespace z3

namespace mcdc::advice {

// Of each check, in Z3's resource units.
void limit_work(z3::solver& solver, double work);

class Solver {
 public:
  explicit Solver(double effort);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  // Renews the work allowed. Once that is spent, every answer is "unknown".
  void start_decision();

  // As try_values, but the inputs may rely on what an undefined step gives.
  Answer solve(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
               Budget& budget);

 private:
  struct Z3;

  double effort_;
  double work_left_ = 0;
  std::unique_ptr<Z3> z3_;
};

}  // namespace mcdc::advice
