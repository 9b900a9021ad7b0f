// The justifications that would cover a report's open gaps, ready to paste.
#pragma once

#include <span>

#include "advice/advice.h"
#include "model/model.h"
#include "support/long_text.h"

namespace mcdc::explain {

// Valid TOML. Above each entry stand the gap, and the source comment that would do instead.
void write_justification_entries(const LongText& text, const Report& report,
                                 std::span<const advice::Advice> advice, Criterion criterion);

}  // namespace mcdc::explain
