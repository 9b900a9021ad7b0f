// gcov-mcdc run: runs one test so that its vectors carry its name.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/command.h"
#include "cli/command_line.h"
#include "review/named_tests.h"
#include "support/process.h"

namespace mcdc::cli {
namespace {

bool holds_coverage_data(const std::string& folder) {
  std::error_code ignored;
  const std::filesystem::recursive_directory_iterator entries(folder, ignored);
  return std::any_of(begin(entries), end(entries),
                     [](const auto& entry) { return entry.path().extension() == ".gcda"; });
}

ExitStatus run_named_test(const std::vector<std::string>& arguments) {
  std::vector<std::string> names;
  std::vector<std::string> command;
  std::string parent = review::kDefaultTestsFolder;
  CommandLine line("run NAME [OPTION...] -- COMMAND [ARGUMENT...]",
                   "Runs a test with its coverage data kept apart under its name, so that reports\n"
                   "can name the tests behind each vector. Exits with the command's status.");
  line.positional(names);
  line.trailing(command);
  line.option("data", "DIR", "keep the data under DIR (default: mcdc-tests)", parent);
  if (!line.parse(arguments)) return ExitStatus::done;
  if (names.size() != 1 || command.empty() || parent.empty()) {
    throw Error(ExitStatus::usage,
                "give one name, then `--` and the test's command; try `gcov-mcdc run --help`");
  }

  const std::string folder = review::make_test_folder(parent, names.front());
  const ProcessResult result = run_process(
      command,
      {.environment = {{"GCOV_PREFIX", folder}, {"GCOV_PREFIX_STRIP", "0"}}, .capture = false});
  if (!holds_coverage_data(folder)) {
    warn(fmt::format(
        "test `{}` left no coverage data: `{}` {}", names.front(), command.front(),
        result.succeeded() ? "ran nothing that was built with --coverage" : result.failure));
  }
  return static_cast<ExitStatus>(result.status);
}

const Registration run_registration("run", {"run one test, and label its data with its name",
                                            run_named_test});

}  // namespace
}  // namespace mcdc::cli
