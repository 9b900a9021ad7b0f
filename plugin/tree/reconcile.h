// Settles each written decision: measured, constant, or unmeasured with a reason.
#pragma once

#include "gcc.h"
#include "tree/describe.h"
#include "tree/match.h"

namespace mcdc {

class Reconciler {
 public:
  // With no function, it can only list.
  Reconciler(const source::Syntax& syntax, const Scope& scope, tree function, FunctionName name)
      : syntax_(syntax),
        scope_(scope),
        function_(function),
        describer_(syntax, name.plain),
        instance_(std::move(name.instance)) {}

  // Describes a decision and plans the markers of its conditions.
  void measure(const source::WrittenDecision& decision, const Match& match);
  // Lists a decision as unmeasured, unless it is made only of constants.
  void list(const source::WrittenDecision& decision, notes::Unmeasured::Kind kind,
            const std::string& reason);
  // Lists source that is no decision as we find them.
  void list(source::Span span, std::uint32_t operands, notes::Unmeasured::Kind kind,
            const std::string& reason);

  // Changes the trees, which must wait until nothing more is matched against them.
  void place_markers();

 private:
  struct PlannedMarker {
    std::uint32_t number = 0;
    tree* slot = nullptr;
    std::optional<RestoredTest> restored;
  };
  struct Constants;

  Constants constants_of(const source::Formula& formula, const Alignment& alignment) const;
  void measure_root(const source::WrittenDecision& decision, std::uint32_t root, const Match& match,
                    const Constants& constants);
  void list_folded(const source::WrittenDecision& decision, std::uint32_t root,
                   const source::Reduction& reduction, const Constants& constants,
                   std::vector<std::string>& left_out);
  notes::Unmeasured entry(const source::Formula& formula, std::uint32_t root, std::uint32_t node,
                          std::span<const std::uint32_t> operands) const;
  void note_constant(const source::FormulaNode& root) const;

  const source::Syntax& syntax_;
  const Scope& scope_;
  tree function_;
  Describer describer_;
  std::string instance_;
  std::vector<PlannedMarker> planned_;
  std::vector<tree> junctions_;
};

}  // namespace mcdc
