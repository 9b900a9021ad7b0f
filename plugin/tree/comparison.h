// What a written comparison compares, so that `generate` can tell if GCC has changed that.
#pragma once

#include "export/program.h"
#include "gcc.h"
#include "source/formula.h"
#include "tree/scope.h"

namespace mcdc {

// Nothing unless the user wrote a comparison at the top of the operand.
std::optional<ir::Comparison> written_comparison(const source::Syntax& syntax, const Scope& scope,
                                                 const source::FormulaNode& operand);

}  // namespace mcdc
