// The JSON report, which docs/json.md describes.
#pragma once

#include <cstddef>
#include <functional>

#include "criteria/criteria.h"
#include "model/model.h"
#include "support/json_writer.h"

namespace mcdc {

// Each hook that is set adds fields at the end of one kind of object. Indices are the report's.
// Several threads call those for decisions and conditions at once.
struct JsonHooks {
  std::function<void(JsonWriter&)> document;
  std::function<void(JsonWriter&, Criterion)> total;
  std::function<void(JsonWriter&, std::size_t decision)> decision;
  std::function<void(JsonWriter&, std::size_t decision, std::size_t condition)> condition;
};

// `verdict` is judge(report).
void write_json(const LongText& text, const Report& report, const ReportVerdict& verdict,
                const JsonHooks& hooks = {});

// {"values": "T-F", "result": false}, with "tests" if it has any.
void write_vector(JsonWriter& json, const Vector& vector);

}  // namespace mcdc
