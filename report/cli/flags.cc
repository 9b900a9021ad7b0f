// gcov-mcdc flags: what to add to a build.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/command_line.h"
#include "install/plugins.h"
#include "support/outputs.h"
#include "support/shell.h"

namespace mcdc::cli {
namespace {

ExitStatus run_flags(const std::vector<std::string>& arguments) {
  std::vector<std::string> compilers;
  bool build = false;
  bool lean = false;
  bool only_plugin = false;
  CommandLine line("flags [COMPILER] [OPTION...]",
                   "Prints what to add when compiling and linking, or says what is missing.\n"
                   "COMPILER defaults to $CC, or else gcc.");
  line.positional(compilers);
  line.flag("build", "build the plugin for this compiler, if none fits it", build);
  line.flag("lean", "record vectors only, without line and branch counts", lean);
  line.flag("plugin", "print only the plugin's path", only_plugin);
  if (!line.parse(arguments)) return ExitStatus::done;
  if (compilers.size() > 1) throw Error(ExitStatus::usage, "`flags` takes one compiler");

  const install::Compiler compiler = install::identify(compilers.empty() ? "" : compilers.front());
  const std::string plugin =
      build ? install::find_or_build_plugin(compiler) : install::find_plugin(compiler);
  write_output("-",
               (only_plugin ? plugin : shell_words(install::coverage_flags(plugin, lean))) + "\n");
  return ExitStatus::done;
}

const Registration flags_registration("flags", {"print what to add to a build", run_flags});

}  // namespace
}  // namespace mcdc::cli
