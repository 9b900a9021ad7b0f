// Whether one place in a tree holds one written decision, and how.
#pragma once

#include "gcc.h"
#include "source/inventory.h"
#include "tree/align.h"
#include "tree/candidates.h"
#include "tree/extremum.h"

namespace mcdc {

// How far from a decision its tree is looked for. Folding gives the result the location of the
// outermost operator that took part, and D and Rust give few locations of their own.
enum class Reach : std::uint8_t { anchor, extent, statement };

struct Match {
  Alignment alignment;  // with a restored test, its one operand has no slot
  std::optional<RestoredTest> restored;
  bool polarity_is_known = true;  // if not, it has one operand
};

class Fitter {
 public:
  // `may_be_merged`: the front end was optimising.
  Fitter(const Region& region, const Scope& scope, bool may_be_merged)
      : region_(region), syntax_(region.syntax()), scope_(scope), may_be_merged_(may_be_merged) {}

  std::optional<Match> fit(const source::WrittenDecision& decision, const Candidate& candidate,
                           Reach reach) const;

  // For a tree that is known to be the decision's, with this polarity.
  std::optional<Match> fit_known(const source::WrittenDecision& decision, tree* slot,
                                 bool inverted) const;

 private:
  bool is_right_kind(const source::WrittenDecision& decision, const Candidate& candidate) const;
  AlignmentRules rules_for(const source::WrittenDecision& decision, const Candidate& candidate,
                           Reach reach) const;
  std::optional<bool> inverted_by_place(const source::WrittenDecision& decision,
                                        const Candidate& candidate, Reach reach) const;
  std::optional<bool> inverted_in_d(const source::WrittenDecision& decision,
                                    const Candidate& candidate) const;

  const Region& region_;
  const source::Syntax& syntax_;
  const Scope& scope_;
  bool may_be_merged_;
  // By span. One statement can hold thousands of decisions.
  mutable std::map<std::pair<std::uint32_t, std::uint32_t>, Names> names_;
};

}  // namespace mcdc
