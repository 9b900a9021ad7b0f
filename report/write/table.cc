#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "notes/utf8.h"
#include "write/formats.h"

namespace mcdc::write {
namespace {

constexpr std::size_t kTableColumns = 7;

struct TableRow {
  std::array<std::string, kTableColumns> cells;
  std::string_view style;  // of the last cell, as an SGR parameter
};

TableRow table_row(std::string name, const std::optional<Counts>& counts, const Tally& tally) {
  return {{std::move(name), percent_of_lines(counts), std::to_string(tally.total()),
           std::to_string(tally.covered), std::to_string(tally.justified),
           std::to_string(tally.open), percent(tally)},
          tally.open == 0 ? "32" : "31"};
}

// The last row is the total.
std::string aligned(const std::vector<TableRow>& rows, bool color) {
  std::array<std::size_t, kTableColumns> widths{};
  for (const TableRow& row : rows) {
    for (std::size_t column = 0; column < kTableColumns; ++column) {
      widths.at(column) = std::max(widths.at(column), count_characters(row.cells.at(column)));
    }
  }
  std::string rule(widths[0], '-');
  for (std::size_t column = 1; column < kTableColumns; ++column)
    rule.append(widths.at(column) + 2, '-');

  std::string text;
  for (const TableRow& row : rows) {
    if (&row == &rows[1] || &row == &rows.back()) text += rule + '\n';
    text += row.cells[0] + std::string(widths[0] - count_characters(row.cells[0]), ' ');
    for (std::size_t column = 1; column < kTableColumns; ++column) {
      const std::string cell = fmt::format("  {:>{}}", row.cells.at(column), widths.at(column));
      const bool styled = color && column + 1 == kTableColumns;
      text += styled ? fmt::format("\x1b[{}m{}\x1b[0m", row.style, cell) : cell;
    }
    text += '\n';
  }
  return text;
}

std::string changes_text(const review::Comparison& comparison, Criterion criterion) {
  std::string text = '\n' + summary(comparison, criterion) + '\n';
  for (const review::Change& change : comparison.changes) {
    text += one_line(fmt::format("{}:{}:{}: {} {} in `{}`", change.file, change.position.line,
                                 change.position.column, change.units, change.kind_name(),
                                 change.text)) +
            '\n';
  }
  return text;
}

}  // namespace

std::string table(const Assessment& assessment, bool color) {
  const Criterion criterion = assessment.criterion;
  std::vector<TableRow> rows{{{"file", "lines", std::string(unit(criterion)), "covered",
                               "justified", "open", std::string(title(criterion))},
                              "1"}};
  for (const FileAssessment& file : assessment.files) {
    rows.push_back(
        table_row(one_line(file.source->path) + (file.as_optimised ? " (optimised)" : ""),
                  file.counts, file.tally));
  }
  rows.push_back(table_row("total", assessment.counts, assessment.total));

  std::string text = aligned(rows, color) + '\n' + summary(assessment.total, criterion) + '\n';
  for (const Criterion other : kCriteria) {
    if (other != criterion) text += "  " + summary(assessment.total_under(other), other) + '\n';
  }
  for (const std::string& notice : assessment.notices) text += "note: " + one_line(notice) + '\n';
  if (assessment.comparison) text += changes_text(*assessment.comparison, criterion);
  return text;
}

}  // namespace mcdc::write
