// gcov-mcdc report: the table, the other formats and the gates, all from one model.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/overwriting.h"
#include "read/discover.h"
#include "review/baseline.h"
#include "review/gate.h"
#include "support/outputs.h"
#include "write/advised_formats.h"
#include "write/formats.h"

namespace mcdc::cli {
namespace {

struct ReportOptions {
  CommonOptions common;
  std::string json;
  std::string cobertura;
  std::string jenkins;
  std::string lcov;
  std::string sarif;
  std::string markdown;
  std::string html;
  std::string baseline;
  std::string fail_under;
  std::optional<review::Threshold> threshold;
  bool fail_on_new_gaps = false;

  std::set<std::filesystem::path> destinations;
  bool prints_table() const { return !destinations.contains("-"); }
};

void declare_outputs(CommandLine& line, ReportOptions& options) {
  const auto output = [&](const char* name, const char* value_name, const char* help,
                          std::string& target) {
    line.option(name, value_name, help, [&options, &target, name](const std::string& path) {
      if (path.empty()) throw Error(ExitStatus::usage, fmt::format("--{} needs a name", name));
      refuse_input_as_output(name, path);
      const std::filesystem::path place = path == "-" || path == "/dev/stdout"
                                              ? "-"
                                              : std::filesystem::absolute(path).lexically_normal();
      if (!options.destinations.insert(place).second) {
        throw Error(ExitStatus::usage, fmt::format("two formats cannot both go to `{}`", path));
      }
      target = path;
    });
  };
  output("json", "FILE", "write all that was measured, to read, merge or compare later",
         options.json);
  output("cobertura", "FILE", "write Cobertura XML, with MC/DC as its conditions",
         options.cobertura);
  output("jenkins", "FILE", "write XML for Jenkins: lines, branches and MC/DC", options.jenkins);
  output("lcov", "FILE", "write a tracefile for lcov 2.3", options.lcov);
  output("sarif", "FILE", "write SARIF, with a result for each gap", options.sarif);
  output("markdown", "FILE", "write a summary for a merge request", options.markdown);
  output("html", "DIR", "write a report to browse, at DIR/index.html", options.html);
}

void declare_gates(CommandLine& line, ReportOptions& options) {
  line.option("fail-under", "PERCENT", "exit with 8 if less than this is covered or justified",
              [&options](const std::string& text) {
                options.fail_under = text.substr(0, text.find('%'));
                options.threshold = review::Threshold::parse(text);
                if (options.threshold) return;
                throw Error(
                    ExitStatus::usage,
                    fmt::format("--fail-under takes a number from 0 to 100, not `{}`", text));
              });
  line.option("baseline", "FILE", "show what was gained and lost since this JSON report",
              options.baseline);
  line.flag("fail-on-new-gaps", "exit with 8 if there is a gap that the baseline did not have",
            options.fail_on_new_gaps);
}

std::optional<std::int64_t> source_date() {
  const char* const variable = std::getenv("SOURCE_DATE_EPOCH");  // NOLINT(concurrency-mt-unsafe)
  const std::string_view text = variable == nullptr ? "" : variable;
  if (text.empty()) return std::nullopt;
  std::uint32_t seconds = 0;
  const std::from_chars_result read = std::from_chars(text.begin(), text.end(), seconds);
  if (read.ec == std::errc() && read.ptr == text.end()) return seconds;
  throw Error(ExitStatus::usage,
              fmt::format("SOURCE_DATE_EPOCH is `{}`, not a number of seconds", text));
}

// The baseline keeps the justifications and exclusions that it was saved with.
review::Snapshot read_baseline(const ReportOptions& options) {
  std::error_code ignored;
  if (!is_saved_report(options.baseline) ||
      !std::filesystem::is_regular_file(options.baseline, ignored)) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{}: the baseline must be a .json file that `report --json` wrote",
                            options.baseline));
  }
  LoadOptions input;
  input.where = {options.baseline};
  input.instances = options.common.input.instances;
  Report before = load(input).report;
  review::apply_saved(before, options.common.criterion);
  return review::snapshot_of(before, options.common.criterion);
}

review::Comparison compare_with_baseline(review::Snapshot before, const Loaded& now) {
  const Progress progress("comparing with the baseline");
  review::Comparison comparison = review::compare(std::move(before), now.report);
  const std::vector<Selection::Place>& places = now.selection.places;
  if (std::any_of(places.begin(), places.end(),
                  [](const auto& place) { return place.line != 0; })) {
    std::erase_if(comparison.changes, [](const review::Change& change) {
      return change.kind == review::Change::Kind::removed;  // or only on another line
    });
  }
  return comparison;
}

void write_reports(const write::Assessment& assessment, const ReportOptions& options) {
  const unsigned jobs = options.common.input.jobs;
  Outputs outputs;
  const auto add = [&](const std::string& path, const auto& format, const auto& subject) {
    if (path.empty()) return;
    const Progress progress("writing the report");
    if constexpr (requires { format(subject); }) {
      outputs.add(path, format(subject));
    } else {
      outputs.add(
          path, [&](const LongText& text) { format(text, subject); }, jobs);
    }
  };
  add(options.json, write::assessed_json, assessment);
  add(options.cobertura, write::cobertura, assessment);
  add(options.jenkins, write::jenkins, assessment);
  add(options.lcov, write::lcov, assessment);
  if (!options.sarif.empty() || !options.markdown.empty() || !options.html.empty()) {
    const write::Advised advised = write::with_advice(assessment, jobs);
    add(options.sarif, write::sarif, advised);
    add(options.markdown, write::markdown, advised);
    if (!options.html.empty()) write::add_html(outputs, options.html, advised, jobs);
  }
  if (options.prints_table())
    outputs.add("-", write::table(assessment, use_color(options.common.color)));
  outputs.commit();
  if (!options.html.empty()) write::remove_outdated_html(options.html, assessment);
}

ExitStatus check_gates(const write::Assessment& assessment, const ReportOptions& options) {
  ExitStatus status = ExitStatus::done;
  const auto fail = [&](const std::string& why) {
    fmt::print(stderr, "gcov-mcdc: {}\n", why);
    status = ExitStatus::below_gate;
  };
  if (options.threshold && !options.threshold->met_by(assessment.total)) {
    fail(fmt::format("below {}%: {}", options.fail_under,
                     write::summary(assessment.total, assessment.criterion)));
  }
  if (options.fail_on_new_gaps && assessment.comparison && assessment.comparison->new_gaps() != 0) {
    fail(fmt::format("{} since {}", counted(assessment.comparison->new_gaps(), "new gap"),
                     options.baseline));
  }
  return status;
}

ExitStatus run_report(const std::vector<std::string>& arguments) {
  ReportOptions options;
  CommandLine line("report [WHERE...] [OPTION...]",
                   "Prints coverage by file, and writes any other formats asked for.\n"
                   "WHERE is a folder (default: .), a .gcno, a .gcda or a saved .json report to "
                   "read,\nor a SOURCE[:LINE] to show. A FILE of - is standard output, in place "
                   "of the table.");
  declare_outputs(line, options);
  declare_gates(line, options);
  add_common_options(line, options.common);
  if (!line.parse(arguments)) return ExitStatus::done;
  if (options.html == "-") throw Error(ExitStatus::usage, "--html takes a folder, not `-`");
  if (options.fail_on_new_gaps && options.baseline.empty()) {
    throw Error(ExitStatus::usage, "--fail-on-new-gaps needs --baseline");
  }
  const std::optional<std::int64_t> time = source_date();

  const bool shows_branches = !options.json.empty() || !options.jenkins.empty() ||
                              !options.lcov.empty() || !options.html.empty();
  if (!shows_branches) options.common.input.detail = GcovDetail::lines;
  // First, so that the two reports are never in memory at once.
  std::optional<review::Snapshot> baseline;
  if (!options.baseline.empty()) baseline = read_baseline(options);
  const Loaded& loaded = read_input(options.common);
  write::Assessment assessment = write::assess(loaded.report, options.common.criterion);
  assessment.time = time;
  if (baseline) assessment.comparison = compare_with_baseline(std::move(*baseline), loaded);
  write_reports(assessment, options);
  return check_gates(assessment, options);
}

const Registration report_registration("report",
                                       {"print coverage by file; write JSON, XML, HTML and more",
                                        run_report});

}  // namespace
}  // namespace mcdc::cli
