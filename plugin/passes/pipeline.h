// Where the plugin's passes sit among GCC's.
#pragma once

namespace mcdc {

void register_passes(const char* plugin_name);

}  // namespace mcdc
