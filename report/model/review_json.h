// How a saved report keeps Review and ProjectReview.
#pragma once

#include "model/review.h"
#include "support/json_reader.h"
#include "support/json_writer.h"

namespace mcdc {

// Add fields to the open object: that of a decision, an unmeasured entry or the document.
void write_review(JsonWriter& json, const Review& review);
void write_review(JsonWriter& json, const ProjectReview& review);

// Adds what a saved document holds to `review`, which may hold that of other saved reports already.
// The result must not depend on their order.
void read_review(const JsonValue& document, ProjectReview& review);

}  // namespace mcdc
