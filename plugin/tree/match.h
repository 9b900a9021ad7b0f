// Finds each written decision in the tree that the front end made of it.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/align.h"
#include "tree/candidates.h"
#include "tree/extremum.h"

namespace mcdc {

struct Match {
  Alignment alignment;  // with a restored test, its one operand has no slot
  std::optional<RestoredTest> restored;
  bool polarity_is_known = true;  // if not, it has one operand
};

// For each decision, its matches: a default argument has one at each call.
std::vector<std::vector<Match>> match_decisions(const source::Syntax& syntax, const Scope& scope,
                                                const source::Inventory& inventory,
                                                const Candidates& candidates, bool may_be_merged);

}  // namespace mcdc
