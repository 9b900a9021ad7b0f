// Lays a written formula over a tree, operand by operand.
//
//   written   !(a && FEATURE && !b) || c       FEATURE is 1
//   tree      (a == 0 || b != 0) || c != 0     a: inverted, b: as written, c: as written
#pragma once

#include "gcc.h"
#include "source/formula.h"
#include "tree/equivalence.h"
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
  bool is_shown = false;                          // each operand has the values of its tree
};

struct AlignmentRules {
  const Names& names_nearby;  // a tree with one of these is an operand's only if that has it too
  // The tree is known to be this decision's, so it need not prove that by its names.
  bool is_certain = false;
  // Operands may have been merged or be elsewhere, so one that is missing may still count.
  bool may_be_partial = false;
};

// `inverted` says that a tree is true when the formula is false.
class Aligner {
 public:
  Aligner(const Region& region, const Scope& scope, const source::Formula& formula,
          const AlignmentRules& rules)
      : region_(region),
        syntax_(region.syntax()),
        scope_(scope),
        formula_(formula),
        rules_(rules) {}

  // For a tree that has every operand, where shape and names leave no doubt.
  std::optional<Alignment> align_unfolded(tree* slot, bool inverted);
  // For any tree. It compares the values of the operands too, which takes longer.
  std::optional<Alignment> align(tree* slot, bool inverted);

 private:
  using Sizes = std::array<std::size_t, 3>;

  bool search(tree* slot, bool inverted, int allowed);
  int match(std::uint32_t index, tree* slot, bool inverted, int allowed);
  int match_binary(std::uint32_t index, tree* slot, bool inverted, int allowed);
  int both(int allowed, const std::function<int(bool, int)>& step);
  int fold(std::uint32_t index, bool value, int allowed);
  int cost_of_constant(std::uint32_t index, bool value);
  int cost_of_names(const source::FormulaNode& operand, tree test) const;
  bool may_compile_to_junction(const source::FormulaNode& operand, tree test) const;
  Likeness likeness(std::uint32_t index, tree test);
  bool values_allow(std::uint32_t index, tree test, bool inverted);
  Sizes sizes() const;
  void restore(const Sizes& earlier);

  const Region& region_;
  const source::Syntax& syntax_;
  const Scope& scope_;
  const source::Formula& formula_;
  const AlignmentRules& rules_;
  std::map<std::pair<std::uint32_t, bool>, int> constant_costs_;
  std::map<std::pair<std::uint32_t, tree>, Likeness> likenesses_;
  Alignment found_;
  int steps_left_ = 0;
  bool allows_folding_ = false;
  bool ambiguous_ = false;
};

}  // namespace mcdc
