#include "explain/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "explain/explanation.h"
#include "explain/names.h"
#include "notes/utf8.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

// By Tone; the colours are GCC's.
constexpr std::array<std::string_view, 7> kEscapes{
    "", "\033[1m", "\033[1;31m", "\033[1;35m", "\033[1;36m", "\033[1;32m", "\033[2m"};
constexpr std::size_t kTabWidth = 8;
constexpr std::size_t kTableIndent = 15;
// In a decision of more lines than this, those on which no condition starts are left out.
constexpr std::uint32_t kMostWholeLines = 12;
// Generated code has many decisions on a line, so no more than this is shown beside one.
constexpr std::uint32_t kMostColumnsBeside = 160;
constexpr std::string_view kLeftOut = "...";

// A source line as a terminal shows it.
struct ShownLine {
  std::string text;
  std::uint32_t first_column = 1;
  std::vector<std::size_t> offsets{0};  // of each character and of the end, in cells

  ShownLine(std::string_view source, std::uint32_t number, const Range& decision) {
    while (number == decision.begin.line && !source.empty() &&
           first_column + kMostColumnsBeside < decision.begin.column) {
      source.remove_prefix(character_size(source));
      ++first_column;
    }
    if (first_column > 1) {
      text = kLeftOut;
      offsets.back() = text.size();
    }
    for (; !source.empty(); source.remove_prefix(character_size(source))) {
      if (number == decision.end.line &&
          first_column + offsets.size() > std::size_t{decision.end.column} + kMostColumnsBeside) {
        text += kLeftOut;
        break;
      }
      const std::string_view character = source.substr(0, character_size(source));
      std::size_t width = 1;
      if (character == "\t") {
        width = kTabWidth - offsets.back() % kTabWidth;
        text.append(width, ' ');
      } else {
        // {fmt} pads by display width, so a character that gets no padding is a wide one.
        if (character.size() > 1 && fmt::formatted_size("{:2}", character) == character.size()) {
          width = 2;
        }
        text += character;
      }
      offsets.push_back(offsets.back() + width);
    }
    text = one_line(text);
  }

  std::size_t offset(std::uint32_t column) const {
    return offsets[std::min<std::size_t>(std::max(column, first_column) - first_column,
                                         offsets.size() - 1)];
  }
};

// Conditions that one macro spells have one range, and so one mark.
std::vector<Mark> merge_marks(const std::vector<Mark>& marks) {
  std::vector<Mark> merged;
  for (std::size_t first = 0, end = 0; first < marks.size(); first = end) {
    Mark mark = marks[first];
    for (end = first + 1; end < marks.size() && marks[end].range.begin < mark.range.end; ++end) {
      mark.range = {std::min(mark.range.begin, marks[end].range.begin),
                    std::max(mark.range.end, marks[end].range.end)};
      mark.at_fault = mark.at_fault || marks[end].at_fault;
    }
    if (end - first > 1) mark.label += (end - first > 2 ? "-" : ",") + marks[end - 1].label;
    merged.push_back(std::move(mark));
  }
  return merged;
}

}  // namespace

void Page::write(std::string_view text, Tone tone) {
  const bool colored = color_ && tone != Tone::plain && !text.empty();
  if (colored) text_ += kEscapes.at(static_cast<std::size_t>(tone));
  text_ += text;
  if (colored) text_ += "\033[0m";
}

void Page::line(std::string_view text, Tone tone) {
  write(text, tone);
  text_ += '\n';
}

void Page::headline(std::string_view place, std::string_view message, std::string_view score) {
  if (!place.empty()) write(one_line(place) + ": ", Tone::strong);
  write(message, Tone::strong);
  line(fmt::format(" ({})", score));
}

void Page::tagged(std::string_view tag, Tone tone, std::string_view message) {
  write(fmt::format("{:>6}:", tag), tone);
  write(" ");
  line(one_line(message));
}

void Page::under(std::string_view tag, std::string_view message) {
  text_.append(std::max<std::size_t>(tag.size(), 6) + 2, ' ');
  line(message);
}

void Page::excerpt(const std::map<std::uint32_t, std::string>& source, const Range& range,
                   const std::vector<Mark>& marks) {
  const std::vector<Mark> merged = merge_marks(marks);
  const bool whole = range.end.line - range.begin.line < kMostWholeLines;
  for (auto entry = source.lower_bound(range.begin.line);
       entry != source.end() && entry->first <= range.end.line; ++entry) {
    if (whole || std::any_of(merged.begin(), merged.end(), [&](const Mark& mark) {
          return mark.range.begin.line == entry->first;
        })) {
      source_line(entry->first, entry->second, range, merged);
    }
  }
}

void Page::source_line(std::uint32_t number, std::string_view text, const Range& decision,
                       const std::vector<Mark>& marks) {
  const ShownLine shown(text, number, decision);
  const std::string gutter = fmt::format("{:5}", number);
  write(gutter + " | ", Tone::faint);
  line(shown.text);
  std::optional<std::size_t> written;
  for (const Mark& mark : marks) {
    if (number < mark.range.begin.line || number > mark.range.end.line) continue;
    const bool starts = number == mark.range.begin.line;
    const std::size_t indent = std::min(shown.text.find_first_not_of(' '), shown.offsets.back());
    const std::size_t begin = starts ? shown.offset(mark.range.begin.column) : indent;
    const std::size_t end =
        number == mark.range.end.line ? shown.offset(mark.range.end.column) : shown.offsets.back();
    const std::size_t width = end - std::min(begin, end);
    const std::string_view name = starts ? std::string_view(mark.label) : "";
    std::string underline(width - std::min(width, name.size()), '~');
    if (starts && mark.at_fault && !underline.empty()) underline.front() = '^';
    underline += name;
    if (underline.empty()) continue;
    if (!written) write(std::string(gutter.size(), ' ') + " | ", Tone::faint);
    const std::size_t from = std::max(begin, written.value_or(0));
    text_.append(from - written.value_or(0), ' ');
    write(underline, mark.at_fault ? Tone::gap : Tone::note);
    written = from + underline.size();
  }
  if (written) line();
}

void Page::columns(std::size_t conditions) {
  std::string labels(kTableIndent - 1, ' ');
  for (std::size_t condition = 0; condition < conditions; ++condition) {
    labels += ' ' + label(condition);
  }
  line(labels, Tone::note);
}

void Page::row(const Row& row) {
  std::string cells = fmt::format("    {:{}}", row.heading, kTableIndent - 5);
  for (std::size_t condition = 0; condition < row.values.size(); ++condition) {
    cells.append(label(condition).size(), ' ') += row.values[condition];
  }
  write(cells.append("  ").append(truth(row.result)), row.tone);
  if (!row.remark.empty()) text_.append(row.result ? 5 : 4, ' ');
  line(one_line(row.remark));
}

}  // namespace mcdc::explain
