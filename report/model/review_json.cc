#include "model/review_json.h"

namespace mcdc {

void write_review(JsonWriter& /*json*/, const Review& /*review*/) {}
void write_review(JsonWriter& /*json*/, const ProjectReview& /*review*/) {}
void read_review(const JsonValue& /*document*/, ProjectReview& /*review*/) {}

}  // namespace mcdc
