// Marks the conditions of each function as the front end finishes it.
#pragma once

namespace mcdc {

void register_marking(const char* plugin_name);

// Lists the decisions in functions that the compiler made no tree for, and names every file.
void finish_marking();

}  // namespace mcdc
