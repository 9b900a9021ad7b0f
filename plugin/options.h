// The plugin's arguments, and the compiler's flags that it depends on.
#pragma once

#include "gcc.h"

namespace mcdc {

struct Options {
  // A decision takes a byte of the target's memory for each of its vectors.
  std::uint64_t max_vectors = 65536;
  bool lean = false;
  bool as_optimised = false;
  std::string functions;  // regular expressions, split by `;`; empty for all
  std::string export_path;
};

// Both report what is wrong as a compiler error.
std::optional<Options> parse_options(const plugin_name_args& plugin);
bool check_coverage_flags();

// By -fprofile-filter-files, -fprofile-exclude-files and the `files` argument.
bool is_chosen_file(const char* path);
bool is_chosen_function(const Options& options, const std::string& name);

}  // namespace mcdc
