// gcov-mcdc selftest: evidence that an installation measures what the definitions say.
#include "install/selftest.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/command_line.h"
#include "cli/overwriting.h"
#include "install/plugins.h"
#include "support/outputs.h"
#include "support/process.h"

namespace mcdc::cli {
namespace {

std::string selftest_summary(const install::SelftestSetup& setup,
                             const std::vector<install::Trial>& trials) {
  const char* passed = setup.runs_program() ? "passed" : "compiled as expected; not run";
  std::string summary;
  for (const install::Trial& trial : trials) {
    const std::string outcome = trial.faults.empty() ? passed : "FAILED: " + trial.faults.front();
    summary += fmt::format("{:14}{}\n", trial.name, outcome.substr(0, outcome.find('\n')));
  }
  return summary;
}

ExitStatus run_selftest_command(const std::vector<std::string>& arguments) {
  install::SelftestSetup setup;
  std::vector<std::string> compilers;
  std::string output = "mcdc-selftest.md";
  CommandLine line(
      "selftest [COMPILER] [OPTION...] [-- COMPILER FLAG...]",
      "Measures known decisions with COMPILER ($CC, or else gcc), compares the results\n"
      "with the definitions, and writes down what it checked.");
  line.positional(compilers);
  line.trailing(setup.flags);
  line.option("output,o", "FILE", "where to write the record (default mcdc-selftest.md)", output);
  line.option("plugin", "FILE", "the mcdc.so to check (default: the installed one)", setup.plugin);
  line.option("gcov", "PROGRAM", "the gcov to run (default: $GCOV, or the compiler's)", setup.gcov);
  line.option("run", "WORD",
              "run the program through this, such as an emulator; repeat for each word",
              setup.runner);
  if (!line.parse(arguments)) return ExitStatus::done;
  if (compilers.size() > 1) throw Error(ExitStatus::usage, "`selftest` takes one compiler");
  refuse_input_as_output("output", output);

  setup.compiler = install::identify(compilers.empty() ? "" : compilers.front());
  // The trials run in other folders.
  setup.plugin = setup.plugin.empty() ? install::find_plugin(setup.compiler)
                                      : std::filesystem::absolute(setup.plugin).string();
  if (!setup.runner.empty())
    setup.runner[0] = find_program(setup.runner[0]).value_or(setup.runner[0]);
  if (setup.gcov.empty() && std::getenv("GCOV") == nullptr) {
    setup.gcov = setup.compiler.gcov().value_or("");
  }

  const install::SelftestProgram program = install::selftest_program();
  const std::vector<install::Trial> trials = install::run_selftest(setup, program);
  write_output(output, install::selftest_record(setup, program, trials));
  if (output != "-") {
    write_output("-",
                 fmt::format("{}The record is in {}\n", selftest_summary(setup, trials), output));
  }
  for (const install::Trial& trial : trials) {
    if (!trial.faults.empty()) return ExitStatus::below_gate;
  }
  return ExitStatus::done;
}

const Registration selftest_registration("selftest",
                                         {"check this installation against the definitions",
                                          run_selftest_command});

}  // namespace
}  // namespace mcdc::cli
