#include "model/error.h"

namespace mcdc {

Error::Error(ExitStatus status, const std::string& message)
    : std::runtime_error(message), status_(status) {}

}  // namespace mcdc
