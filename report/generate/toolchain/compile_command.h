// How the user compiles the source, without what names inputs, outputs or profiles.
#pragma once

#include <string>
#include <vector>

namespace mcdc::generate {

struct CompileCommand {
  std::string folder;           // where it runs; absolute
  std::string source;           // absolute
  std::string source_as_given;  // __FILE__ keeps this spelling
  std::string compiler;
  std::vector<std::string> flags;
  std::string plugin;  // as -fplugin names it; empty if the command has none
};

// From `words` if there are any; else from the compile_commands.json in `build`, or where none is
// named, in . or ./build; else it is just $CC or gcc.
CompileCommand find_compile_command(const std::string& source, const std::string& build,
                                    const std::vector<std::string>& words);

}  // namespace mcdc::generate
