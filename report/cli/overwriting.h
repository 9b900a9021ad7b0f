// Keeps an output from landing on the user's own files.
#pragma once

#include <string>
#include <string_view>

namespace mcdc::cli {

// Throws Error(usage) if `path` is an existing source, data or justification file. That happens
// when an option such as --json is taken for a flag, and an input follows it.
void refuse_input_as_output(std::string_view option, const std::string& path);

}  // namespace mcdc::cli
