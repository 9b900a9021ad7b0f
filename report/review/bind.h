// Ties justifications to the decisions that they are about.
#pragma once

#include "criteria/criteria.h"
#include "model/model.h"

namespace mcdc::review {

// Fills every Review from `report.review.justifications`, and sets the state of each of those.
void bind_justifications(Report& report, Criterion criterion);

}  // namespace mcdc::review
