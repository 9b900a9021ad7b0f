// Runs the function on given inputs, and keeps beside each value how it depends on them.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/machine/run.h"
#include "generate/objectives/objectives.h"
#include "generate/state/inputs.h"

namespace mcdc::generate {

class Machine {
 public:
  Machine(const Subject& subject, const Objectives& objectives, Inputs& inputs, Terms& terms,
          unsigned loop_bound);

  RunPtr run(Assignment assignment, const RunPtr& before);
  // Several times faster, and without steps.
  RunPtr run_concretely(Assignment assignment, const RunPtr& before,
                        std::uint64_t most_instructions);

  // Raises the limit on the length of runs, if that lets this one end.
  bool make_room_for(const Run& cut_short);

  // In the units of Evaluator::effort.
  std::uint64_t effort() const { return effort_; }

 private:
  class Execution;

  RunPtr execute(Assignment assignment, const RunPtr& before, bool is_symbolic,
                 std::uint64_t most_instructions);
  // A function's operands before it starts.
  const std::vector<Value>& initial_operands(std::uint32_t function);

  const Subject& subject_;
  const Objectives& objectives_;
  Inputs& inputs_;
  Terms& terms_;
  unsigned loop_bound_;
  std::uint64_t instruction_limit_;
  std::vector<std::vector<Value>> initial_operands_;
  std::vector<std::uint32_t> visit_counts_;  // zero between runs
  std::uint64_t effort_ = 0;
};

}  // namespace mcdc::generate
