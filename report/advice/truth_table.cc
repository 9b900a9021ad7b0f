#include "advice/truth_table.h"

#include "advice/edges.h"
#include "advice/feasibility.h"

namespace mcdc::advice {

std::vector<TruthRow> truth_table(const Decision& decision, const Options& options) {
  const std::size_t size = decision.diagram.size();
  if (size > kMostTableConditions) return {};
  Solver solver(options.effort);
  solver.start_decision();
  Budget budget(options.effort);
  Feasibility feasibility(forms_of(decision), solver, budget);
  std::vector<TruthRow> table;
  for (std::size_t number = 0; number >> size == 0; ++number) {
    LiteralSet row(size);
    for (std::uint32_t condition = 0; condition < size; ++condition) {
      row.add({condition, (number >> (size - 1 - condition) & 1) != 0});
    }
    table.push_back({row.values(size), result_of(decision.diagram, row),
                     feasibility.conflict(row).has_value()});
  }
  return table;
}

}  // namespace mcdc::advice
