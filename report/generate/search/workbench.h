// What the search and the choice of tests both work with.
#pragma once

#include <cstdint>

#include "generate/machine/machine.h"
#include "generate/objectives/objectives.h"
#include "generate/search/steering.h"
#include "generate/state/inputs.h"

namespace mcdc::generate {

// Budgets are counted in effort, not time, so that the same command writes the same tests on any
// machine. This much takes about a second.
inline constexpr std::uint64_t kEffortPerSecond = 100'000'000;

struct Workbench {
  Workbench(const Subject& tested, const Objectives& wanted, const Restrictions& restrictions,
            unsigned loop_bound)
      : subject(tested),
        objectives(wanted),
        inputs(tested, restrictions, terms),
        machine(tested, wanted, inputs, terms, loop_bound),
        steering(inputs, terms),
        is_restricted(!restrictions.empty()) {}

  std::uint64_t effort() const { return machine.effort() + steering.effort(); }

  const Subject& subject;
  const Objectives& objectives;
  Terms terms;
  Inputs inputs;
  Machine machine;
  Steering steering;
  bool is_restricted;
};

}  // namespace mcdc::generate
