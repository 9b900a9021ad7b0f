// Lowers a function's CFG.
#pragma once

#include "export/headers.h"
#include "export/tables.h"

namespace mcdc::exporter {

// Adds parameters and blocks to `lowered`, which is no part of `tables`, as those grow meanwhile.
void lower_function(Tables& tables, function* body, ir::Function& lowered);

}  // namespace mcdc::exporter
