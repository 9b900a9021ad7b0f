// Looks for inputs by trying the few values at which a test can change. That settles nearly all
// real decisions, a hundred times faster than the solver, and its values are the simplest.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "advice/budget.h"
#include "advice/circuit.h"

namespace mcdc::advice {

enum class Answer : std::uint8_t { feasible, infeasible, unknown };

// If some inputs give all of `literals`, sets `values` to them. Variables not read are 0.
Answer try_values(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                  Budget& budget);

// If `literals` read one variable, values of it that give them in every combination that any does.
std::optional<std::vector<Bits>> telling_values(const Circuit& circuit, const LiteralSet& literals,
                                                Budget& budget);

}  // namespace mcdc::advice
