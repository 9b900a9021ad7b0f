// What a decision's own conditions rule out, and the fewest vectors that close its gap.
// Everything called impossible here is proved; what could not be settled is left unsaid.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "advice/literal.h"
#include "criteria/criteria.h"
#include "model/model.h"

namespace mcdc::advice {

// Literals that no evaluation has all at once, in source order. None of them can be left out.
using Conflict = std::vector<Literal>;

// Why no input can show an outcome unmasked.
enum class Obstacle : std::uint8_t { none, never_reached, never_has_value, always_masked };

struct Impossibility {
  Obstacle obstacle = Obstacle::none;
  std::vector<Conflict> because;
};

struct ConditionAdvice {
  std::vector<std::uint32_t> coupled_with;  // the conditions that it shares a conflict with
  Impossibility when_false;
  Impossibility when_true;
  bool unique_cause_impossible = false;
  // The decision would give the same results if the condition always had this value.
  std::optional<bool> redundant;

  const Impossibility& on(bool value) const { return value ? when_true : when_false; }
  Impossibility& on(bool value) { return value ? when_true : when_false; }
  Obstacle obstacle(bool value) const { return on(value).obstacle; }
  bool impossible(bool value) const { return obstacle(value) != Obstacle::none; }
};

inline constexpr const char* kNotNull = "non-NULL";

struct ExampleValue {
  std::string name;   // as the source spells it
  std::string value;  // "4", "0x80", "NAN", "NULL", or kNotNull

  bool operator==(const ExampleValue&) const = default;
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
  // Values for all the conditions on those variables that leave the results as they are. Empty if
  // one of these conditions tests something else too.
  std::vector<Literal> idle_conditions;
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
  bool refuted = false;    // a vector ran that the typed tests rule out, so they were not used
};

// The search takes memory in proportion to the square of this. Larger decisions get no advice.
inline constexpr std::size_t kMostConditions = 2048;
// Longer lists of vectors are cut short. The plugin's default limit is the same.
inline constexpr std::uint64_t kMostListedVectors = 65536;

struct Options {
  Criterion criterion = Criterion::masking;
  // Scales the work allowed for each decision. Work is counted in steps, not in time, so that the
  // same input gives the same advice on any machine.
  double effort = 1;
  unsigned jobs = 0;  // 0: one for each processor
};

Advice advise(const Decision& decision, const Options& options);

// One per decision, in their order. Equal problems are solved once.
std::vector<Advice> advise(std::span<const Decision> decisions, const Options& options);

std::vector<Vector> suggested_vectors(const Advice& advice);

// The indices of the decisions that have suggestions, by gain per added test, the best first.
std::vector<std::size_t> rank(std::span<const Advice> advice);

}  // namespace mcdc::advice
