// An expression that is in no program yet, as a decision that has not run.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "advice/expression_parser.h"
#include "model/model.h"

namespace mcdc::advice {

// `text` is one line of UTF-8. Adds its decision to `report`, and an unmeasured entry if constants
// leave operands without effect. Throws SyntaxError.
void add_expression(std::string_view text, const std::string& file, std::uint32_t line,
                    Report& report);

}  // namespace mcdc::advice
