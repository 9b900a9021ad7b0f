#include "read/gcov_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "model/error.h"
#include "read/paths.h"
#include "support/process.h"

namespace mcdc {
namespace {

constexpr std::string_view kGcovRemedy =
    "name it with --gcov or $GCOV, or use --no-gcov to do without line counts";

// Its messages are read in English, and it is a seventh faster if its heap grows in large steps.
ProcessOptions gcov_environment() {
  return {.environment = {{"LC_ALL", "C"}, {"MALLOC_TOP_PAD_", "268435456"}}};
}

// "14.2" from "gcov (Debian 14.2.0-19) 14.2.0"; empty if it is not GCC's gcov.
std::string version_of_gcov(const std::string& program) {
  const ProcessResult result = run_process({program, "--version"}, gcov_environment());
  std::string_view line = result.output;
  line = line.substr(0, line.find('\n'));
  const std::size_t package_end = line.rfind(") ");
  if (!result.succeeded() || !line.starts_with("gcov") || package_end == std::string_view::npos) {
    return {};
  }
  line.remove_prefix(package_end + 2);
  return std::string(line.substr(0, line.find_first_of(". ", line.find('.') + 1)));
}

std::string search_gcov(const Object& object) {
  const std::string version = object.header.gcc_version();
  const std::string numbered = "gcov-" + version.substr(0, version.find('.'));
  std::vector<std::string> names{numbered, "gcov"};
  // A target comes from a data file, so it may only ever be part of a name on PATH.
  if (!object.target.empty() && object.target.find('/') == std::string::npos) {
    names.insert(names.begin(), {object.target + "-" + numbered, object.target + "-gcov"});
  }
  std::string others;
  for (const std::string& name : names) {
    for (const std::string& folder : search_path()) {
      const std::optional<std::string> program = find_program(paths::join(folder, name));
      if (!program) continue;
      const std::string its_version = version_of_gcov(*program);
      if (its_version == version) return *program;
      if (others.empty() && !its_version.empty()) {
        others = fmt::format(" ({} is version {})", *program, its_version);
      }
    }
  }
  throw Error(
      ExitStatus::bad_input,
      fmt::format("{} needs the gcov of GCC {} for {}, and PATH has none{}; {}",
                  paths::shown(object.files.notes), version, object.target, others, kGcovRemedy));
}

// Its last line that is not one of its routine remarks.
std::string_view complaint_of_gcov(std::string_view errors) {
  while (!errors.empty()) {
    if (errors.ends_with('\n')) errors.remove_suffix(1);
    const std::string_view line = errors.substr(errors.rfind('\n') + 1);
    errors.remove_suffix(line.size());
    const auto has = [&](std::string_view part) { return line.find(part) != std::string::npos; };
    if (!line.empty() && !has("assuming not executed") && !has("no functions found") &&
        !has("is newer than") && !has("displayed only once") && !has("no lines for")) {
      return line;
    }
  }
  return {};
}

}  // namespace

GcovFinder::GcovFinder(std::string option) : named_(std::move(option)) {
  const char* const variable = std::getenv("GCOV");
  if (named_.empty() && variable != nullptr) named_ = variable;
}

const std::string& GcovFinder::program_for(const Object& object) {
  std::string& program = found_[{object.header.version, object.target}];
  if (!program.empty()) return program;
  if (named_.empty()) return program = search_gcov(object);
  if (!find_program(named_)) {
    throw Error(
        ExitStatus::bad_input,
        fmt::format("there is no program {} to run as gcov; {} needs that of GCC {}: {}", named_,
                    paths::shown(object.files.notes), object.header.gcc_version(), kGcovRemedy));
  }
  return program = named_;
}

std::string run_gcov(const std::string& program, const std::vector<std::string>& notes_files,
                     const std::vector<const Object*>& objects, bool with_branches) {
  std::vector<std::string> command{program, "--conditions", "--json-format", "--stdout"};
  if (with_branches) command.emplace_back("--branch-probabilities");
  command.insert(command.end(), notes_files.begin(), notes_files.end());
  ProcessResult result = run_process(command, gcov_environment());
  const auto lines =
      static_cast<std::size_t>(std::count(result.output.begin(), result.output.end(), '\n'));
  if (result.succeeded() && lines == objects.size()) return std::move(result.output);

  const Object& object = *objects[std::min(lines, objects.size() - 1)];
  const std::string path = paths::shown(object.files.notes);
  const std::string version = version_of_gcov(program);
  const std::string wanted = object.header.gcc_version();
  if (!version.empty() && version != wanted) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{} is the gcov of GCC {}, but {} needs that of GCC {}; {}", program,
                            version, path, wanted, kGcovRemedy));
  }
  const std::string_view complaint = complaint_of_gcov(result.errors);
  throw Error(ExitStatus::bad_input,
              fmt::format("{} {} on {}{}{}; it must be the gcov of GCC {}: {}", program,
                          result.succeeded() ? "gave no report" : result.failure, path,
                          complaint.empty() ? "" : ": ", complaint, wanted, kGcovRemedy));
}

}  // namespace mcdc
