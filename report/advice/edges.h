// What the criteria ask of a vector, as the edges of the diagram that it may take. Each condition
// occurs once in the formula, so two demands on one vector are just the intersection of two sets.
//
//   (a || b) && c:    a --T--> c --T--> TRUE      To show that a matters when true, a vector may
//                     F        F                  not take a's false edge, nor c's, which would
//                     v        v                  mask it. That leaves T-T.
//                     b --F--> FALSE              (b's true edge leads to c.)
#pragma once

#include <cstdint>
#include <vector>

#include "advice/literal.h"
#include "criteria/formula.h"
#include "notes/diagram.h"

namespace mcdc::advice {

// Removes the edges that lie on no whole path. False if no path is left.
bool prune(const Diagram& diagram, LiteralSet& edges);

// The edges that every path takes. It may miss some unless `edges` is pruned.
LiteralSet unavoidable(const Diagram& diagram, const LiteralSet& edges);

// These three and `showing` give pruned sets.
LiteralSet reaching(const Diagram& diagram, std::uint32_t condition);
LiteralSet evaluating(const Diagram& diagram, Literal literal);
LiteralSet giving(const Diagram& diagram, bool result);

bool result_of(const Diagram& diagram, const LiteralSet& path);

// A diagram with its formula.
class Shape {
 public:
  // `diagram` must outlive it.
  explicit Shape(const Diagram& diagram);

  const Diagram& diagram() const { return diagram_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(diagram_.size()); }

  // The paths on which `literal` is unmasked.
  LiteralSet showing(Literal literal) const;

  // A diagram that is true for the inputs whose result would change with `condition` alone.
  Diagram sensitive_to(std::uint32_t condition) const;

 private:
  // An operand to the right of a condition, which masks it by leaving through `masking_exit`.
  struct Sibling {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::int32_t masking_exit = 0;
  };

  std::vector<Sibling> siblings_after(std::uint32_t condition) const;

  const Diagram& diagram_;
  Formula formula_;
};

}  // namespace mcdc::advice
