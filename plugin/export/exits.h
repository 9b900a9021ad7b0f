// GCC merges a function's `return` statements before it builds the CFG, so each gets a mark first.
#pragma once

#include "export/headers.h"

namespace mcdc::exporter {

void register_exit_marking(const char* plugin_name);

// Its location is that of the `return`, or of the closing brace.
bool is_exit_mark(const gimple* statement);

void remove_exit_marks(function* body);

}  // namespace mcdc::exporter
