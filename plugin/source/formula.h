// A decision as written: conditions under `!`, `&&` and `||`.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "notes/diagram.h"
#include "source/token.h"

namespace mcdc::source {

struct FormulaNode {
  enum class Kind : std::uint8_t { operand, negation, conjunction, disjunction };

  Kind kind = Kind::operand;
  Span span;   // without the parentheses around it
  Span outer;  // with them
  // Its `!`, `&&` or `||`; of an operand, the comparison at its top, if it has one.
  std::optional<std::uint32_t> operator_token;
  std::uint32_t left = 0;  // the only child of a negation
  std::uint32_t right = 0;
  std::uint32_t first = 0;            // the nodes from `first` to this one are its subformula
  std::uint32_t operands_before = 0;  // among all earlier nodes

  bool is_operand() const { return kind == Kind::operand; }
  bool is_binary() const { return kind == Kind::conjunction || kind == Kind::disjunction; }
  // The value of a child that decides this node alone.
  bool deciding_value() const { return kind == Kind::disjunction; }
};

// Children come before their parent, so the operands are in source order and the root is last.
using Formula = std::vector<FormulaNode>;

// Whether it is one operand, perhaps negated.
bool has_one_operand(const Formula& formula);

// What is left of a subformula once some of its nodes are known to be constant.
struct Reduction {
  struct Folded {
    std::uint32_t node;
    bool value;
  };

  std::vector<std::uint32_t> conditions;  // the operands that remain
  Diagram diagram;                        // over those
  std::vector<Folded> folded;             // the largest constant subformulas
};

// `known` has an entry per node.
Reduction reduce(const Formula& formula, std::uint32_t root,
                 std::vector<std::optional<bool>> known);

}  // namespace mcdc::source
