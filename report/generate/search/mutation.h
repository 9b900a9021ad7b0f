// Changes a few inputs of a run at random. A run costs a hundredth of a solver's query, and this
// leaves corners, such as all sizes being zero, that turning one branch at a time does not.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/machine/run.h"
#include "generate/state/inputs.h"

namespace mcdc::generate {

// Its choices are the same every time.
class Mutator {
 public:
  Mutator(const Subject& subject, const Inputs& inputs);

  void add(RunPtr run) { runs_.push_back(std::move(run)); }
  bool has_runs() const { return !runs_.empty(); }

  // Recent ones more often.
  RunPtr pick();
  Assignment mutate(const Run& run);

 private:
  std::uint64_t random(std::uint64_t count);
  Bits new_value(const Run& run, const Variable& variable, Bits old);

  const Inputs& inputs_;
  std::vector<std::uint64_t> constants_;  // that the code holds
  std::vector<RunPtr> runs_;
  std::uint64_t state_ = 0;
};

}  // namespace mcdc::generate
