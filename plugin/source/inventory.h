// The decisions that a piece of source holds, found from its tokens alone.
#pragma once

#include <cstdint>
#include <vector>

#include "source/formula.h"
#include "source/syntax.h"

namespace mcdc::source {

struct WrittenDecision {
  enum class Use : std::uint8_t { if_test, loop_test, selection, value };

  Use use = Use::value;
  Formula formula;
  std::uint32_t anchor = 0;  // its `if`, `while`, `for` or `?`; of a value, its top operator
  std::uint32_t colon = 0;   // of a selection
  // From the keyword to the end of the test; the whole `?:`; a value with its parentheses.
  Span extent;
  Span statement;
  // A value that is stored, passed or returned as it is, so that no folding can invert it.
  bool used_as_is = false;

  std::uint32_t root() const { return static_cast<std::uint32_t>(formula.size()) - 1; }
  Span then_arm() const { return {anchor + 1, colon}; }
  Span else_arm() const { return {colon + 1, extent.end}; }
};

// An expression whose operands are `&`, `|`, `^`, `==` or `!=` apart, or a C++ fold expression.
struct Junction {
  Span span;
  std::vector<std::uint32_t> operators;
  std::vector<Span> operands;
  bool of_decisions = false;  // two of its operands are decisions, so truth values for certain
};

struct Inventory {
  std::vector<WrittenDecision> decisions;  // an outer one before those inside it
  std::vector<Junction> junctions;
  std::vector<Span> fold_expressions;  // over `&&` or `||`
  std::vector<Span> too_deep;
  // In a `typedef`, a `sizeof` and the like. They run only if the array's length can vary.
  std::vector<Span> array_lengths;
};

// Deeper brackets are not searched: each level takes stack.
inline constexpr int kDeepestNesting = 2000;

enum class FunctionBodies : std::uint8_t { search, skip };

void take_inventory(const Syntax& syntax, Span statements, FunctionBodies bodies,
                    Inventory& inventory);

}  // namespace mcdc::source
