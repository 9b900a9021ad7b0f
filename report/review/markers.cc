#include "review/markers.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace mcdc::review {
namespace {

struct Marker {
  std::uint32_t line = 0;
  std::string name;    // "LCOV_EXCL_BR_START"
  std::string action;  // "START"
  bool branches_only = false;
};

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_word_character)};
}

std::vector<Marker> markers_in(const Outline& outline) {
  std::vector<Marker> markers;
  for (const Comment& comment : outline.comments) {
    const std::string_view text = comment.text;
    for (std::size_t at = text.find(kMarkerInfix); at != std::string_view::npos;
         at = text.find(kMarkerInfix, at + 1)) {
      const std::string_view before = text.substr(0, at);
      const std::string_view suffix = first_word(text.substr(at + kMarkerInfix.size()));
      const bool branches_only = suffix.starts_with("BR_");
      for (const std::string_view tool : {"GCOVR", "GCOV", "LCOV"}) {
        if (!before.ends_with(tool)) continue;
        const auto newlines = std::count(before.begin(), before.end(), '\n');
        markers.push_back({comment.begin.line + static_cast<std::uint32_t>(newlines),
                           fmt::format("{}{}{}", tool, kMarkerInfix, suffix),
                           std::string(suffix.substr(branches_only ? 3 : 0)), branches_only});
      }
    }
  }
  return markers;
}

bool heads_function(const Statement& statement) {
  static constexpr std::array<std::string_view, 6> kControlWords = {"if",    "else",   "for",
                                                                    "while", "switch", "catch"};
  return statement.text.find('(') != std::string_view::npos &&
         std::count(kControlWords.begin(), kControlWords.end(), first_word(statement.text)) == 0;
}

std::optional<Exclusion> function_marked(const SourceFile& file, const Outline& outline,
                                         const Marker& marker) {
  for (auto statement = statement_reaching(outline, marker.line);
       statement != outline.statements.end() && statement->range.begin.line <= marker.line;
       ++statement) {
    const std::uint32_t last_line = statement->closing_line.value_or(0);
    if (last_line != 0 && heads_function(*statement)) {
      return Exclusion{file.path, file.md5,    statement->range.begin.line,
                       last_line, marker.name, false};
    }
  }
  return std::nullopt;
}

// For each excluded line of a file, the widest exclusion that covers it.
class ExcludedLines {
 public:
  void add(const Exclusion& exclusion) {
    spans_.at(exclusion.keeps_lines ? 1 : 0).push_back(&exclusion);
  }

  // Exclusions were added in order. Drops those that an earlier one contains, so that both ends
  // ascend.
  void seal() {
    for (auto& spans : spans_) {
      std::uint32_t reached = 0;
      std::erase_if(spans, [&](const Exclusion* span) {
        const bool contained = span->last_line <= reached;
        reached = std::max(reached, span->last_line);
        return contained;
      });
    }
  }

  const Exclusion* covering(std::uint32_t first_line, std::uint32_t last_line) const {
    for (const auto& spans : spans_) {
      const auto span = std::partition_point(spans.begin(), spans.end(), [&](const Exclusion* one) {
        return one->last_line < first_line;
      });
      if (span != spans.end() && (*span)->first_line <= last_line) return *span;
    }
    return nullptr;
  }

  bool drops_line(std::uint32_t line) const {
    const Exclusion* exclusion = covering(line, line);
    return exclusion != nullptr && !exclusion->keeps_lines;
  }

 private:
  std::array<std::vector<const Exclusion*>, 2> spans_;  // whole lines, then branches only
};

}  // namespace

std::vector<Exclusion> find_exclusions(const SourceFile& file, const Outline& outline,
                                       std::vector<std::string>& warnings) {
  std::vector<Exclusion> exclusions;
  const auto ignore = [&](const Marker& marker, std::string_view why) {
    warnings.push_back(fmt::format("{}:{}: {} {}, so it excludes nothing", file.path, marker.line,
                                   marker.name, why));
  };
  std::map<bool, std::vector<Marker>> open_by_branches_only;
  for (const Marker& marker : markers_in(outline)) {
    std::vector<Marker>& open = open_by_branches_only[marker.branches_only];
    if (marker.action == "LINE") {
      exclusions.push_back(
          {file.path, file.md5, marker.line, marker.line, marker.name, marker.branches_only});
    } else if (marker.action == "START") {
      open.push_back(marker);
    } else if (marker.action == "STOP" && open.empty()) {
      ignore(marker, "follows no START marker");
    } else if (marker.action == "STOP") {
      const Marker& start = open.back();
      if (start.line < marker.line) {
        exclusions.push_back(
            {file.path, file.md5, start.line, marker.line - 1, start.name, start.branches_only});
      }
      open.pop_back();
    } else if (marker.action == "FUNCTION") {
      if (const auto function = function_marked(file, outline, marker)) {
        exclusions.push_back(*function);
      } else {
        ignore(marker, "is not on the line of a function's head");
      }
    }
  }
  for (const auto& [branches_only, open] : open_by_branches_only) {
    for (const Marker& marker : open) ignore(marker, "has no STOP marker");
  }
  return exclusions;
}

void exclude(Report& report) {
  if (report.review.exclusions.empty()) return;
  using Version = std::pair<std::string_view, std::string_view>;  // a path and an MD5
  std::map<Version, ExcludedLines> by_file;
  for (const Exclusion& exclusion : report.review.exclusions) {
    by_file[{exclusion.file, exclusion.md5}].add(exclusion);
  }
  for (auto& [file, lines] : by_file) lines.seal();

  const auto take_out = [&](const auto& written) {
    const auto lines = by_file.find({written.file, source_of(report, written).md5});
    if (lines == by_file.end()) return false;
    const Exclusion* exclusion =
        lines->second.covering(written.range.begin.line, written.range.end.line);
    if (exclusion == nullptr) return false;
    report.review.excluded.push_back(
        {written.file, written.range.begin, written.text, exclusion->marker});
    return true;
  };
  std::erase_if(report.decisions, take_out);
  std::erase_if(report.unmeasured, take_out);

  for (SourceFile& file : report.files) {
    const auto found = by_file.find({file.path, file.md5});
    if (found == by_file.end()) continue;
    const ExcludedLines& lines = found->second;
    std::erase_if(file.lines, [&](const LineCount& count) { return lines.drops_line(count.line); });
    std::erase_if(file.functions, [&](const FunctionCount& function) {
      return lines.drops_line(function.first_line);
    });
    for (LineCount& count : file.lines) {
      if (lines.covering(count.line, count.line) != nullptr) count.branches.clear();
    }
  }
}

}  // namespace mcdc::review
