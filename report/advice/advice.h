// What a decision's own conditions rule out, and the fewest vectors that close its gap.
// Everything called impossible here is proved; what could not be settled is left unsaid.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "criteria/criteria.h"
#include "model/model.h"

namespace mcdc::advice {

// A condition with a value.
struct Literal {
  std::uint32_t condition = 0;
  bool value = false;

  auto operator<=>(const Literal&) const = default;
};

// Literals that no evaluation has all at once, in source order. None of them can be left out.
using Conflict = std::vector<Literal>;

// Why no input can show an outcome unmasked.
enum class Obstacle : std::uint8_t { none, never_reached, never_has_value, always_masked };

struct ConditionAdvice {
  std::vector<std::uint32_t> coupled_with;  // the conditions that it shares a conflict with
  Obstacle when_false = Obstacle::none;
  Obstacle when_true = Obstacle::none;
  bool unique_cause_impossible = false;
  bool redundant = false;  // the decision gives the same results without it

  Obstacle obstacle(bool value) const { return value ? when_true : when_false; }
  bool impossible(bool value) const { return obstacle(value) != Obstacle::none; }
};

struct ExampleValue {
  std::string name;   // as the source spells it
  std::string value;  // "4", "NULL", "0x80", "NAN"
};

struct Suggestion {
  std::string values;  // 'T', 'F' or '-' for each condition
  bool result = false;
  std::vector<ExampleValue> example;  // empty where the operands allow none
};

struct Advice {
  std::vector<ConditionAdvice> conditions;
  std::vector<Conflict> conflicts;
  std::vector<std::string> idle_variables;  // tested, yet the result never depends on them
  std::vector<std::string> infeasible_vectors;
  bool all_infeasible_listed = true;  // false: there are more than a list should hold
  bool false_impossible = false;      // the decision's own results
  bool true_impossible = false;

  std::vector<Suggestion> suggested;
  // Conditions without a unique-cause pair, for which `suggested` holds a masking pair instead.
  std::vector<std::uint32_t> masking_fallback;
  std::uint64_t gain = 0;  // what `suggested` newly covers, in the criterion's units
  bool minimal = true;     // false: a budget ran out, so a smaller set may exist
  bool unknown = false;    // the solver gave up, so a suggested vector may be infeasible
};

struct Options {
  Criterion criterion = Criterion::masking;
  bool examples = true;
  // Scales the work allowed for each decision. Work is counted in steps, not in time, so that the
  // same input gives the same advice on any machine.
  double effort = 1;
};

Advice advise(const Decision& decision, const Options& options);

// One per decision, in their order. Equal problems are solved once.
std::vector<Advice> advise(std::span<const Decision> decisions, const Options& options);

// The indices of the decisions that have suggestions, by gain per added test, the best first.
std::vector<std::size_t> rank(std::span<const Advice> advice);

}  // namespace mcdc::advice
