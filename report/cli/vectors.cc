#include <fmt/core.h>

#include <algorithm>

#include "advice/advice.h"
#include "advice/expression.h"
#include "cli/command.h"
#include "cli/explain_outputs.h"
#include "explain/diagnostic.h"
#include "notes/utf8.h"
#include "support/files.h"
#include "support/source_text.h"
#include "support/words.h"

namespace mcdc::cli {
namespace {

// Stands where a file's name would.
constexpr const char* kExpressionName = "<expression>";
// A syntax error shows so much of its line on each side.
constexpr std::size_t kErrorContext = 60;

// Only ASCII can come before the error, so bytes are columns.
std::string syntax_message(const std::string& file, std::uint32_t number, std::string_view text,
                           const advice::SyntaxError& error) {
  const std::size_t begin = error.offset() - std::min(error.offset(), kErrorContext);
  std::size_t end = error.offset();
  while (end < std::min(text.size(), error.offset() + kErrorContext)) {
    end += character_size(text.substr(end));
  }
  return fmt::format("{}:{}:{}: {}\n  {}\n  {:>{}}", file, number, error.offset() + 1, error.what(),
                     one_line(text.substr(begin, end - begin)), '^', error.offset() - begin + 1);
}

void read_expression(const std::string& text, std::uint32_t number, ExitStatus failure,
                     Report& report) {
  SourceFile& file = report.files.front();
  try {
    advice::add_expression(text, file.path, number, report);
  } catch (const advice::SyntaxError& error) {
    throw Error(failure, syntax_message(file.path, number, text, error));
  }
  file.excerpt[number] = text;
}

// One expression a line. Empty lines, and those that start with # or //, are skipped.
void read_expression_file(const std::string& path, Report& report) {
  const std::string readable = path == "-" ? "/dev/stdin" : path;
  const SourceText lines(readable, "");
  if (lines.state() == SourceText::State::missing) read_file(readable);  // for its message
  for (std::uint32_t number = 1; number <= lines.line_count(); ++number) {
    const std::string_view text = lines.line(number);
    const std::string_view start =
        text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
    if (start.empty() || start.starts_with('#') || start.starts_with("//")) continue;
    read_expression(std::string(text), number, ExitStatus::bad_input, report);
  }
  if (report.files.front().excerpt.empty()) {
    throw Error(ExitStatus::bad_input, fmt::format("{}: holds no expression", path));
  }
}

std::string suites_text(const Report& report, const std::vector<advice::Advice>& advice,
                        const std::vector<std::vector<advice::TruthRow>>& tables,
                        Criterion criterion, ColorChoice color) {
  explain::Page page(use_color(color));
  for (std::size_t index = 0; index < advice.size(); ++index) {
    const Decision& decision = report.decisions[index];
    explain::Explanation explanation = explain::explain(decision, advice[index], criterion);
    if (criterion == Criterion::mcc && tables[index].empty()) {
      explanation.notes.push_back(fmt::format(
          "the table of all rows is given for up to {} conditions", advice::kMostTableConditions));
    }
    if (index > 0) page.line();
    explain::print_suite(page, {report, decision, advice[index], explanation, criterion},
                         decision.file != kExpressionName, tables[index]);
  }
  for (const Unmeasured& unmeasured : report.unmeasured) {
    if (!advice.empty() || &unmeasured != report.unmeasured.data()) page.line();
    explain::print_unmeasured(page, report, unmeasured, criterion);
  }
  return page.take();
}

ExitStatus run_vectors(const std::vector<std::string>& arguments) {
  CommandLine line(
      "vectors [OPTION...] EXPRESSION | --file FILE",
      "Gives the fewest vectors that cover a C expression over `int` variables, with example\n"
      "values and the pair that shows each condition. Put -- before one that starts with a minus.");
  std::vector<std::string> expressions;
  std::string file;
  AdviceOutputs outputs;
  Criterion criterion = Criterion::masking;
  ColorChoice color = ColorChoice::automatic;
  line.positional(expressions);
  line.option("file", "FILE", "read one expression a line; - is standard input", file);
  line.criterion(criterion);
  outputs.declare(line);
  line.color(color);
  if (!line.parse(arguments)) return ExitStatus::done;
  outputs.check();
  if (expressions.size() != (file.empty() ? 1 : 0)) {
    throw Error(ExitStatus::usage, "give one expression, in quotes, or else --file");
  }

  Report report;
  report.files.emplace_back().path = file.empty() ? kExpressionName : to_utf8(file);
  if (file.empty()) {
    read_expression(one_line(to_utf8(expressions.front())), 1, ExitStatus::usage, report);
  } else {
    read_expression_file(file, report);
  }
  const advice::Options options{criterion, outputs.effort};
  const std::vector<advice::Advice> advice = advice::advise(report.decisions, options);
  std::vector<std::vector<advice::TruthRow>> tables(advice.size());
  for (std::size_t index = 0; criterion == Criterion::mcc && index < tables.size(); ++index) {
    tables[index] = advice::truth_table(report.decisions[index], options);
  }
  const auto write_text = [&](const LongText& text) {
    text.add(suites_text(report, advice, tables, criterion, color));
  };
  outputs.write(report, advice, criterion, tables, write_text, options.jobs);
  return ExitStatus::done;
}

const Registration vectors_registration("vectors",
                                        {"give the fewest tests for an expression", run_vectors});

}  // namespace
}  // namespace mcdc::cli
