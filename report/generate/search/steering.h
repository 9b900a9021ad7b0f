// Changes a run's inputs so that it goes the same way up to some point, and another way there.
#pragma once

#include <vector>

#include "generate/machine/run.h"
#include "generate/state/inputs.h"
#include "generate/terms/circuit.h"
#include "generate/terms/solver.h"

namespace mcdc::generate {

// How much of the way so far must stay the same.
enum class Fidelity : std::uint8_t {
  exact,
  branches,  // indices, lengths and pointers may change
  none,
};

enum class Means : std::uint8_t { guesses, short_query, long_query };

struct Steered {
  Answer answer = Answer::unknown;
  Assignment assignment{};
  bool owes_to_check = false;  // it is `impossible`, but perhaps only without undefined behaviour
};

class Steering {
 public:
  Steering(const Inputs& inputs, Terms& terms) : inputs_(inputs), terms_(terms) {}

  // Inputs under which `goal` holds, as do the first `steps` steps of `run`.
  Steered steer(const Run& run, std::size_t steps, TermId goal, Fidelity fidelity, Means means,
                Deadline deadline);

  std::uint64_t effort() const { return evaluator_.effort() + solver_.effort(); }

 private:
  class Problem;

  const Inputs& inputs_;
  Terms& terms_;
  Evaluator evaluator_{terms_};
  Solver solver_{terms_};
};

}  // namespace mcdc::generate
