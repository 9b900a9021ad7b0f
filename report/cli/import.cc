// gcov-mcdc import: turns the dumps in logs from a target into .gcda files.
#include "import/import.h"

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/command_line.h"
#include "support/words.h"

namespace mcdc::cli {
namespace {

ExitStatus run_import(const std::vector<std::string>& arguments) {
  ImportOptions options;
  CommandLine line(
      "import LOG... [OPTION...]",
      "Adds the dumps in logs captured from a target to the .gcda files of its build.\n"
      "Other output in a log is ignored. LOG may be - for standard input.");
  line.positional(options.logs);
  line.option("build,p", "DIR",
              "the firmware's build folder (default: where it was built, or else under .)",
              options.build_folder);
  line.option("test", "NAME", "the test behind the dumps that name none", options.test);
  line.flag("skip-damaged", "import the good dumps, and only warn of the others",
            options.skip_damaged);
  if (!line.parse(arguments)) return ExitStatus::done;
  if (options.logs.empty()) {
    throw Error(ExitStatus::usage, "name the logs to import; try `gcov-mcdc import --help`");
  }

  const Imported imported = import_logs(options);
  fmt::print("Added {} to {}.\n", counted(imported.dumps, "dump"),
             counted(imported.data_files, "data file"));
  return ExitStatus::done;
}

const Registration import_registration("import",
                                       {"turn logs from a target into .gcda files", run_import});

}  // namespace
}  // namespace mcdc::cli
