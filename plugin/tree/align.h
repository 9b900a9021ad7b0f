// Lays a written formula over a tree, operand by operand.
//
//   written   !(a && FEATURE && !b) || c       FEATURE is 1
//   tree      (a == 0 || b != 0) || c != 0     a: inverted, b: as written, c: as written
#pragma once

#include "gcc.h"
#include "source/formula.h"
#include "tree/scope.h"

namespace mcdc {

struct Alignment {
  struct Operand {
    std::uint32_t node = 0;
    tree* slot = nullptr;
    bool inverted = false;
  };

  std::vector<Operand> operands;
  std::vector<source::Reduction::Folded> folded;  // what the tree no longer has
  std::vector<tree> junctions;                    // the tree's `&&` and `||`
};

struct AlignmentRules {
  Names names_nearby;  // a tree that has one of these is an operand's only if that has it too
  // The tree is known to be this decision's, so it need not prove that by its names.
  bool is_certain = false;
  // Operands may have been merged or be elsewhere, so one that is missing may still count.
  bool may_be_partial = false;
};

// `inverted` says that the tree is true when the formula is false.
std::optional<Alignment> align(const source::Syntax& syntax, const Scope& scope,
                               const source::Formula& formula, tree* slot, bool inverted,
                               const AlignmentRules& rules);

}  // namespace mcdc
