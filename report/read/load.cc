#include "read/load.h"

#include "model/error.h"

namespace mcdc {

Loaded load(const LoadOptions& /*options*/) {
  throw Error(ExitStatus::bad_input, "this build cannot read coverage data yet");
}

}  // namespace mcdc
