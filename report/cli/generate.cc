#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/command_line.h"
#include "cli/common_options.h"
#include "cli/overwriting.h"
#include "generate/generation.h"
#include "generate/summary.h"
#include "support/outputs.h"

namespace mcdc::cli {
namespace {

constexpr double kLongestTimeout = 7 * 24 * 3600;
constexpr unsigned kLargestLoopBound = 100'000;

struct GenerateOptions {
  generate::Request request;
  CommonOptions common;
  std::vector<std::string> sources;
  std::vector<std::string> command;
  std::string build;
  std::string json;
  double timeout = 300;
  bool force = false;
  bool no_run = false;
};

void add_generate_options(CommandLine& line, GenerateOptions& options) {
  generate::Request& request = options.request;
  line.positional(options.sources);
  line.trailing(options.command);
  line.option("function", "NAME", "the function to test", request.function);
  line.option("output,o", "FILE", "where to write the tests; - is standard output", request.output);
  line.flag("force", "overwrite that file if it exists", options.force);
  line.option("framework", "NAME", "c (default) or googletest", [&](const std::string& name) {
    if (name != "c" && name != "googletest") {
      throw Error(ExitStatus::usage,
                  fmt::format("no framework `{}`; there are c and googletest", name));
    }
    request.framework = name == "c" ? generate::Framework::c : generate::Framework::googletest;
  });
  line.option("build,p", "BUILD", "the folder that holds compile_commands.json", options.build);
  line.criterion(request.scope.criterion);
  line.flag("boundary", "also test each comparison at, below and above equality",
            request.scope.boundaries);
  line.option("abs-tolerance", "X", "a floating-point step (default 1e-5)",
              request.scope.tolerance.absolute);
  line.option("rel-tolerance", "X", "or this share of the larger operand (default 0.01)",
              request.scope.tolerance.relative);
  line.flag("callees", "also cover the functions that it calls", request.scope.callees);
  line.option("missing", "WHERE", "add only what this measured coverage lacks",
              options.common.input.where);
  line.option("input", "NAME=VALUE", "fix an input, or give it a range LOW..HIGH", request.values);
  line.option("size", "NAME=COUNT", "the number of elements that a pointer points at",
              request.sizes);
  line.option("loop-bound", "N", "passes of a loop that the search steers (default 64)",
              request.loop_bound);
  line.option("timeout", "SECONDS", "stop searching, and keep what was found (default 300)",
              options.timeout);
  line.flag("no-run", "do not build and run the tests", options.no_run);
  line.option("json", "FILE", "also write how each objective ended", options.json);
  add_input_options(line, options.common);
}

void check_generate_options(const GenerateOptions& options) {
  const auto require = [](bool holds, const std::string& message) {
    if (!holds) throw Error(ExitStatus::usage, message);
  };
  const generate::Request& request = options.request;
  require(options.sources.size() == 1, "name one source file; the compile command goes after `--`");
  require(!request.function.empty(), "name the function with --function");
  require(!request.output.empty(), "name the file to write with --output");
  require(options.build.empty() || options.command.empty(),
          "give -p or a compile command, not both");
  require(options.json != request.output, "--json and --output name the same file");
  require(options.timeout > 0 && options.timeout <= kLongestTimeout,
          "--timeout takes seconds, up to a week");
  require(request.loop_bound >= 1 && request.loop_bound <= kLargestLoopBound,
          fmt::format("--loop-bound takes 1 to {}", kLargestLoopBound));
  const auto [absolute, relative] = request.scope.tolerance;
  require(absolute >= 0 && relative >= 0 && absolute + relative > 0 &&
              std::isfinite(absolute + relative),
          "a tolerance is a number from 0 up, and they cannot both be 0");
  std::error_code missing;
  require(!std::filesystem::equivalent(request.output, options.sources.front(), missing),
          fmt::format("{} is the source itself", request.output));
  refuse_input_as_output("json", options.json);
}

void refuse_to_overwrite(const GenerateOptions& options) {
  const std::string& output = options.request.output;
  std::error_code missing;
  if (!options.force && output != "-" && std::filesystem::is_regular_file(output, missing)) {
    throw Error(
        ExitStatus::cannot_write,
        fmt::format("{} exists, and may hold expected results; name another file, or give --force",
                    output));
  }
}

ExitStatus run_generate(const std::vector<std::string>& arguments) {
  CommandLine line(
      "generate SOURCE --function NAME --output FILE [OPTION...] [-p BUILD | -- COMPILE COMMAND]",
      "Writes tests that cover a function, runs them, and says what they reached.");
  GenerateOptions options;
  add_generate_options(line, options);
  if (!line.parse(arguments)) return ExitStatus::done;
  check_generate_options(options);
  refuse_to_overwrite(options);

  generate::Request& request = options.request;
  request.command =
      generate::find_compile_command(options.sources.front(), options.build, options.command);
  request.time_limit = std::chrono::milliseconds(std::llround(options.timeout * 1000));
  request.runs = !options.no_run;
  if (!options.common.input.where.empty()) request.measured = &read_input(options.common).report;
  const generate::Generation generation = generate::generate_tests(request);

  refuse_to_overwrite(options);  // minutes may have passed
  Outputs outputs;
  outputs.add(request.output, generation.text);
  if (!options.json.empty()) outputs.add(options.json, generate::summary_json(generation));
  outputs.commit();
  const bool is_stdout_taken = request.output == "-" || options.json == "-";
  fmt::print(is_stdout_taken ? stderr : stdout, "{}",
             generate::summary_text(generation, request.output));
  for (const std::string& warning : generation.warnings) warn(warning);
  if (generation.build_errors)
    throw Error(ExitStatus::bad_input, "the tests do not build: " + *generation.build_errors);
  return ExitStatus::done;
}

const Registration generate_registration("generate", {"write tests that reach the missing coverage",
                                                      run_generate});

}  // namespace
}  // namespace mcdc::cli
