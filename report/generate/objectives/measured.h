// What the tests that exist have covered, and what reviewers have justified.
#pragma once

#include "generate/objectives/ledger.h"
#include "generate/subject.h"
#include "model/model.h"

namespace mcdc::generate {

// Throws Error(bad_input) unless `report` measured this version of the source.
Ledger ledger_from(const Report& report, const Subject& subject, const Objectives& objectives);

}  // namespace mcdc::generate
