// Finding and building the mcdc.so that fits a compiler.
#pragma once

#include <string>
#include <vector>

#include "install/compiler.h"

namespace mcdc::install {

// The first installed or built plugin that the compiler loads. Throws Error(bad_input), which says
// what is missing and how to get it.
std::string find_plugin(const Compiler& compiler);

// Builds one from the installed sources, in the user's cache folder, unless one fits already.
std::string find_or_build_plugin(const Compiler& compiler);

// What to add to a compiler's command.
std::vector<std::string> coverage_flags(const std::string& plugin, bool lean);

}  // namespace mcdc::install
