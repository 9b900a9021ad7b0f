// The C library's data: errno, the standard streams and the tables behind <ctype.h>'s macros.
#pragma once

#include "export/program.h"

namespace mcdc::generate {

void add_library_data(ir::Program& program);

}  // namespace mcdc::generate
