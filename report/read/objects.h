// Reading the objects that are needed, with gcov's report on each.
#pragma once

#include <vector>

#include "read/load.h"
#include "read/locator.h"
#include "read/merger.h"
#include "read/scope.h"
#include "read/survey.h"

namespace mcdc {

void read_objects(const std::vector<Object>& objects, Locator& locator, const Scope& scope,
                  const LoadOptions& options, Merger& merger);

}  // namespace mcdc
