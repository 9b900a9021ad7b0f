#include <fmt/compile.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/source_text.h"
#include "write/formats.h"
#include "write/lines.h"

namespace mcdc::write {
namespace {

using review::Standing;

// lcov knows only expressions with a true and a false sense.
struct Expression {
  std::string_view text;
  Standing when_false = Standing::open;
  Standing when_true = Standing::open;
};

// Vectors have no senses, so under mcc the records hold masking MC/DC.
Criterion lcov_criterion(Criterion chosen) {
  return chosen == Criterion::mcc ? Criterion::masking : chosen;
}

std::vector<Expression> expressions_on(const Assessment& assessment, const ReportedLine& line) {
  const Criterion criterion = lcov_criterion(assessment.criterion);
  // A unique-cause pair shows both senses at once.
  const std::size_t units_each = criterion == Criterion::unique_cause ? 1 : 2;
  std::vector<Expression> expressions;
  for (const std::size_t index : line.decisions) {
    const Decision& decision = assessment.report->decisions[index];
    const std::vector<Standing> units =
        review::standings(decision, assessment.verdict.decisions[index], criterion);
    for (std::size_t at = 0; at < units.size(); at += units_each) {
      expressions.push_back({criterion == Criterion::decision
                                 ? decision.text
                                 : decision.conditions[at / units_each].text,
                             units[at], units[at + units_each - 1]});
    }
  }
  for (const std::size_t index : line.unmeasured) {
    const Unmeasured& entry = assessment.report->unmeasured[index];
    const Tally units = review::tally(entry, criterion);
    const Standing standing = units.open != 0 ? Standing::open : Standing::justified;
    expressions.insert(expressions.end(), units.total() / units_each,
                       {entry.text, standing, standing});
  }
  return expressions;
}

// lcov takes two groups of one size on a line for the same, so a line's decisions form one group.
void append_mcdc_records(std::string& text, const Assessment& assessment,
                         const std::vector<ReportedLine>& lines) {
  Coverage senses;
  for (const ReportedLine& line : lines) {
    const std::vector<Expression> group = expressions_on(assessment, line);
    for (std::size_t index = 0; index < group.size(); ++index) {
      for (const char sense : {'t', 'f'}) {
        const Standing standing = sense == 't' ? group[index].when_true : group[index].when_false;
        const unsigned taken = standing == Standing::covered ? 1 : 0;
        if (standing == Standing::justified) text += "# justified:\n";
        text += fmt::format(FMT_COMPILE("MCDC:{},{},{},{},{},{}\n"), line.number, group.size(),
                            sense, taken, index, one_line(group[index].text));
        senses += {taken, 1};
      }
    }
  }
  text += fmt::format("MCF:{}\nMCH:{}\n", senses.total, senses.covered);
}

// gcov's counts can disagree with each other, as when a call in a condition never returns, or a
// lambda that is never called starts on a line that runs. lcov refuses a whole file for that, so
// such a record becomes a comment.
std::string_view comment_unless(bool agrees) { return agrees ? "" : "# disagrees with DA: "; }

// To lcov, the functions that start on one line are one function with several names.
struct FunctionGroup {
  std::uint32_t last_line = 0;
  std::map<std::string_view, std::uint64_t> calls;  // by symbol
  bool called = false;
};

void append_function_records(std::string& text, const SourceFile& source,
                             const std::vector<ReportedLine>& lines) {
  std::map<std::uint32_t, FunctionGroup> by_first_line;
  std::set<std::string_view> symbols;
  for (const FunctionCount& function : source.functions) {
    if (!symbols.insert(function.symbol).second) continue;
    FunctionGroup& group = by_first_line[function.first_line];
    group.last_line = std::max({group.last_line, function.first_line, function.last_line});
    group.calls[function.symbol] = function.calls;
    group.called = group.called || function.calls != 0;
  }
  Coverage written;
  for (const auto& [first_line, group] : by_first_line) {
    const std::span<const ReportedLine> own = lines_between(lines, first_line, group.last_line);
    const bool agrees = !own.empty() && group.called == std::any_of(own.begin(), own.end(),
                                                                    [](const ReportedLine& line) {
                                                                      return line.hits != 0;
                                                                    });
    for (const auto& [symbol, calls] : group.calls) {
      text += fmt::format("{0}FN:{1},{2},{3}\n{0}FNDA:{4},{3}\n", comment_unless(agrees),
                          first_line, group.last_line, one_line(symbol), calls);
      if (agrees) written += unit_run(calls);
    }
  }
  text += fmt::format("FNF:{}\nFNH:{}\n", written.total, written.covered);
}

void append_branch_records(std::string& text, const std::vector<ReportedLine>& lines) {
  Coverage written;
  for (const ReportedLine& line : lines) {
    const bool any_taken = std::any_of(line.branches.begin(), line.branches.end(),
                                       [](std::uint64_t taken) { return taken != 0; });
    const bool agrees = any_taken == (line.hits != 0);
    for (std::size_t branch = 0; branch < line.branches.size(); ++branch) {
      const std::uint64_t taken = line.branches[branch];
      text += fmt::format(FMT_COMPILE("{}BRDA:{},0,{},{}\n"), comment_unless(agrees), line.number,
                          branch, any_taken ? std::to_string(taken) : "-");
      if (agrees) written += unit_run(taken);
    }
  }
  text += fmt::format("BRF:{}\nBRH:{}\n", written.total, written.covered);
}

}  // namespace

std::string lcov(const Assessment& assessment) {
  const Criterion criterion = lcov_criterion(assessment.criterion);
  std::string text = fmt::format("# MCDC records hold {}\n",
                                 summary(assessment.total_under(criterion), criterion));
  for (const std::string& notice : assessment.notices) text += "# " + one_line(notice) + '\n';

  for (const FileAssessment& file : assessment.files) {
    const std::vector<ReportedLine> lines = reported_lines(*assessment.report, file);
    if (lines.empty()) continue;
    text +=
        fmt::format("TN:\nSF:{}\n", one_line(path_on_disk(*assessment.report, file.source->path)));
    if (file.as_optimised) text += "# measured as optimised\n";
    if (file.counts) {
      append_function_records(text, *file.source, lines);
      append_branch_records(text, lines);
    }
    append_mcdc_records(text, assessment, lines);
    std::size_t hit = 0;
    for (const ReportedLine& line : lines) {
      text += fmt::format(FMT_COMPILE("DA:{},{}\n"), line.number, line.hits);
      hit += line.hits != 0 ? 1 : 0;
    }
    if (file.counts) text += fmt::format("LF:{}\nLH:{}\n", lines.size(), hit);
    text += "end_of_record\n";
  }
  return text;
}

}  // namespace mcdc::write
