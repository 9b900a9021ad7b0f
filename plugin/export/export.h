// Hands a unit's GIMPLE to `gcov-mcdc generate`. Nothing here runs unless that asked for it.
#pragma once

namespace mcdc::exporter {

// Writes the file that the `export` argument names, at the end of the unit.
void register_export(const char* plugin_name);

}  // namespace mcdc::exporter
