#include "cli/common_options.h"

#include <deque>

namespace mcdc::cli {

void add_input_options(CommandLine& line, CommonOptions& common) {
  LoadOptions& input = common.input;
  line.option("root,r", "DIR",
              "count only files under DIR, and name them relative to it (default: the smallest "
              "folder that holds . and every main source file)",
              input.root);
  line.option("filter,f", "REGEX", "count only files whose path starts with a match",
              input.filters);
  line.option("exclude,e", "REGEX", "leave out files whose path starts with a match",
              input.excludes);
  line.option("gcov", "PROGRAM",
              "the gcov to run (default: $GCOV, or the one on PATH that matches the compiler)",
              input.gcov);
  line.flag("no-gcov", "run no gcov: MC/DC only, without line counts or gcov's verdicts",
            input.no_gcov);
  line.option("justifications", "FILE",
              "read justifications from FILE (default: mcdc-justifications.toml in the root)",
              common.review.justification_files);
  line.flag("no-markers", "ignore gcovr's and lcov's exclusion markers", common.review.no_markers);
  line.jobs(input.jobs);
}

void add_common_options(CommandLine& line, CommonOptions& common) {
  line.positional(common.input.where);
  line.criterion(common.criterion);
  add_input_options(line, common);
  line.flag("instances", "show each template instance apart", common.input.instances);
  line.color(common.color);
}

Loaded& read_input(const CommonOptions& common) {
  static auto* const kEverRead = new std::deque<Loaded>;
  Loaded& loaded = kEverRead->emplace_back(load(common.input));
  for (const std::string& warning : review::apply(loaded.report, common.criterion, common.review)) {
    warn(warning);
  }
  narrow(loaded.report, loaded.selection);
  return loaded;
}

}  // namespace mcdc::cli
