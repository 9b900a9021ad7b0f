// The functions of the C library and the compiler that run as they are, in place of a stub.
#pragma once

#include <optional>
#include <vector>

#include "export/program.h"
#include "generate/state/memory.h"
#include "generate/state/path.h"
#include "generate/terms/terms.h"

namespace mcdc::generate {

struct LibraryCall {
  const ir::Program& program;
  Terms& terms;
  Path& path;
  Memory& memory;
  const std::vector<Value>& arguments;
};

// Nothing if `function` is none of them. An integer result may need resizing.
std::optional<Value> call_library(const ir::Function& function, LibraryCall call);

// Whether a test may put a function of its own in its place.
bool can_stub(const ir::Function& function);

}  // namespace mcdc::generate
