// Adding up .gcda files and writing them, as libgcov does.
#pragma once

#include <string>

#include "read/gcov_files.h"

namespace mcdc {

// Counts add; vectors and bits unite. Throws Error(bad_input) if the two differ in shape.
void add_data(Gcda& sum, const Gcda& more);

std::string serialise(const Gcda& gcda);

}  // namespace mcdc
