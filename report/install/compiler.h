// What a GCC says of itself.
#pragma once

#include <optional>
#include <string>

namespace mcdc::install {

struct Compiler {
  std::string program;        // absolute
  std::string target;         // "arm-none-eabi"
  std::string version;        // "14.2.1"
  std::string plugin_folder;  // holds the plugin headers, and what -fplugin=NAME loads

  // The gcov that stands beside it, if any.
  std::optional<std::string> gcov() const;
  // Whether what it links runs on this machine.
  bool is_native() const;
};

// Whether it stands before a compiler in a command, as ccache does.
bool is_launcher(const std::string& program);

// An empty `name` means the compiler in $CC, or else gcc.
// Throws Error(bad_input) unless it is GCC 14 or later.
Compiler identify(std::string name);

}  // namespace mcdc::install
