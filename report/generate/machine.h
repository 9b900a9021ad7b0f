// Runs the function on given inputs, and keeps beside each value how it depends on them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generate/inputs.h"
#include "generate/memory.h"
#include "generate/objectives.h"
#include "generate/path.h"

namespace mcdc::generate {

struct Run;
using RunPtr = std::shared_ptr<const Run>;

// One call of the function. Unless it stopped, it is a test, after the calls before it.
struct Run {
  Assignment assignment;
  RunPtr before;  // the call that leaves the `static` locals as this one needs them

  std::vector<Step> steps;
  std::vector<Fact> facts;  // ascending; with those of the calls before
  std::vector<std::pair<BlockId, std::uint32_t>> visits;  // each block that it entered, how often
  std::uint64_t instructions = 0;
  bool is_followed = true;  // false: `steps` end before the run did
  std::string approximation;
  std::optional<Stop> stop;
  Site last_site;

  std::vector<VariableId> reads;
  std::map<ObjectId, Footprint> footprints;
  std::map<ObjectId, std::uint32_t> stub_calls;
  bool leaves_by_stub = false;  // one that never returns
  bool uses_hidden_state = false;
  std::optional<HiddenState> hidden_after;
};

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
