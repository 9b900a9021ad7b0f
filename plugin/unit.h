// All that the plugin knows of the translation unit, which each stage adds to.
#pragma once

#include "export/program.h"
#include "gcc.h"
#include "notes/notes.h"
#include "options.h"

namespace mcdc {

// A decision whose conditions are marked in a function's tree.
struct MarkedDecision {
  notes::Decision decision;                 // moves to the notes when the CFG bears it out
  notes::Unmeasured instead;                // its entry if it turns out that it cannot be measured
  std::vector<ir::Comparison> comparisons;  // only for the export
  tree function = nullptr;
  bool refused = false;
  std::uint32_t index = notes::kNone;  // in notes::Unit::decisions
};

// Markers and probes carry an index into these.
struct MarkedCondition {
  std::uint32_t marked_decision = 0;
  std::uint32_t condition = 0;
  bool inverted = false;  // the marked value is true when the shown text is false
};

struct Unit {
  Options options;
  notes::Unit notes;
  std::deque<MarkedDecision> marked_decisions;
  std::vector<MarkedCondition> marked_conditions;
  std::unordered_set<unsigned> functions_with_cfg;  // by DECL_UID
  std::string encoded_notes;                        // once they are complete
};

// GCC calls its hooks without a context, so there is one for the whole run.
inline Unit& unit() {
  static Unit& only = *new Unit;  // never destroyed: freeing it would only delay the exit
  return only;
}

}  // namespace mcdc
