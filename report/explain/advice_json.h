// The fields that `explain --json` and `vectors --json` add to the JSON report.
#pragma once

#include <cstddef>

#include "advice/advice.h"
#include "advice/truth_table.h"
#include "support/json_writer.h"

namespace mcdc::explain {

void write_condition_advice(JsonWriter& json, const advice::ConditionAdvice& condition);

void write_decision_advice(JsonWriter& json, const Decision& decision, const advice::Advice& advice,
                           Criterion criterion);

void write_truth_table(JsonWriter& json, const std::vector<advice::TruthRow>& table);

}  // namespace mcdc::explain
