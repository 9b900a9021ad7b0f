#include <fmt/compile.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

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

void append_function_records(std::string& text, const SourceFile& source) {
  std::set<std::string_view> symbols;
  std::uint64_t called = 0;
  for (const FunctionCount& function : source.functions) {
    if (!symbols.insert(function.symbol).second) continue;
    text += fmt::format("FN:{0},{1},{2}\nFNDA:{3},{2}\n", function.first_line, function.last_line,
                        one_line(function.symbol), function.calls);
    called += function.calls != 0 ? 1 : 0;
  }
  text += fmt::format("FNF:{}\nFNH:{}\n", symbols.size(), called);
}

void append_branch_records(std::string& text, const SourceFile& source, const Coverage& branches) {
  for (const LineCount& line : source.lines) {
    for (std::size_t branch = 0; branch < line.branches.size(); ++branch) {
      const bool reached = line.hits != 0 || line.branches[branch] != 0;
      text += fmt::format(FMT_COMPILE("BRDA:{},0,{},{}\n"), line.line, branch,
                          reached ? std::to_string(line.branches[branch]) : "-");
    }
  }
  text += fmt::format("BRF:{}\nBRH:{}\n", branches.total, branches.covered);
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
    const std::filesystem::path root = assessment.report->root;
    text += fmt::format("TN:\nSF:{}\n", one_line((root / file.source->path).string()));
    if (file.as_optimised) text += "# measured as optimised\n";
    if (file.counts) {
      append_function_records(text, *file.source);
      append_branch_records(text, *file.source, file.counts->branches);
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
