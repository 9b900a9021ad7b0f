// A decision's gaps in words, for `explain` and for every other report. The strings are plain text
// on one line; source text stands in them between backquotes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/advice.h"
#include "criteria/criteria.h"
#include "model/model.h"

namespace mcdc::explain {

enum class Cause : std::uint8_t {
  never_ran,
  short_circuited,
  never_had_value,
  masked,
  no_pair,         // unique-cause: it took both values, but no two vectors isolate it
  result_missing,  // decision
  vector_missing,  // mcc
};

// One uncovered unit of the criterion. Under mcc, one gap stands for all missing vectors.
struct Gap {
  std::optional<std::uint32_t> condition;  // none under decision and mcc
  std::optional<bool> value;               // the outcome's, or the result; none under unique-cause
  Cause cause = Cause::never_ran;
  bool justified = false;
  const Justification* justification = nullptr;  // the decision's entry, if `justified`
  std::string headline;                          // "`is(a)` was never shown to matter when true"
  std::string reason;      // "it was true only when `is(c)` was false, which masked it"
  std::string impossible;  // why no test can close it; empty unless that is proved
  std::string gcov;        // gcov's index and wording for it; empty if gcov has none
};

struct Explanation {
  std::string headline;  // stands alone; it has neither location nor score
  std::vector<Gap> gaps;
  std::vector<std::string> remarks;   // one per vector that ran, in labels; may be ""
  std::vector<std::string> tests;     // one per suggested vector: "`a` is true and `c` is true"
  std::vector<std::string> examples;  // one per suggested vector: "x = 4, p = NULL", or ""
  // Of a decision that has no effect where it should, even if covered: "`a` cannot affect ...".
  std::vector<std::string> warnings;
  // Coupling, macros, constants left out, gcov's unsupported credits, and the limits of the advice.
  std::vector<std::string> notes;
};

// The short name of a condition in tables: A to Z, then AA, AB and so on.
std::string label(std::size_t condition);

Explanation explain(const Decision& decision, const advice::Advice& advice, Criterion criterion);

// To be said once in a report that suggests vectors.
inline constexpr const char* kContextCaveat =
    "suggested vectors fit each decision's own conditions; code before a decision may still rule "
    "one out";

}  // namespace mcdc::explain
