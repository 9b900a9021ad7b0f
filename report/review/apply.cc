#include "review/apply.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <set>

#include "notes/utf8.h"
#include "read/unite.h"
#include "review/bind.h"
#include "review/entry.h"
#include "review/markers.h"
#include "review/outline.h"
#include "review/parse.h"
#include "support/files.h"
#include "support/sorted.h"
#include "support/source_text.h"

namespace mcdc::review {
namespace {

namespace fs = std::filesystem;

// Several times as fast as string::find where the first character is common.
bool holds(const std::string& bytes, std::string_view word) {
  return memmem(bytes.data(), bytes.size(), word.data(), word.size()) != nullptr;
}

std::string whole_text(const SourceText& source) {
  std::string text;
  for (std::uint32_t line = 1; line <= source.line_count(); ++line) {
    text.append(source.line(line)) += '\n';
  }
  return text;
}

void read_comments(Report& report, const Options& options, std::vector<std::string>& warnings) {
  std::set<std::string> files_with_saved;
  for (const Exclusion& exclusion : report.review.exclusions)
    files_with_saved.insert(exclusion.file);
  for (const Justification& entry : report.review.justifications) {
    files_with_saved.insert(entry.origin);
  }
  for (const SourceFile& file : report.files) {
    const std::string path = path_on_disk(report, file.path);
    const std::string bytes = read_file_if_readable(path).value_or("");
    if (!holds(bytes, kCommentKeyword) && (options.no_markers || !holds(bytes, kMarkerInfix)))
      continue;
    const SourceText source(path, file.md5);
    if (source.state() == SourceText::State::as_compiled) {
      const std::string text = whole_text(source);
      const Outline outline = outline_of(text);
      append(report.review.justifications, parse_comments(file, outline));
      if (!options.no_markers) {
        append(report.review.exclusions, find_exclusions(file, outline, warnings));
      }
    } else if (!files_with_saved.contains(file.path)) {
      warnings.push_back(
          fmt::format("{} was edited since the build, so the justifications and "
                      "markers in its comments are ignored; build and test again",
                      file.path));
    }
  }
}

void read_toml_files(Report& report, std::vector<std::string> paths) {
  const fs::path root = report.root;
  std::error_code ignored;
  if (paths.empty() && fs::exists(root / kDefaultJustificationFile, ignored)) {
    paths.push_back(root / kDefaultJustificationFile);
  }
  if (paths.empty()) return;
  std::vector<Justification>& entries = report.review.justifications;
  std::erase_if(entries, [](const Justification& entry) { return !entry.beside; });
  for (const std::string& path : paths) {
    const std::string text = to_utf8(read_file(path));
    const fs::path origin = fs::proximate(path, root, ignored);
    append(entries, parse_toml(to_utf8(origin.empty() ? path : origin.string()), text));
  }
}

// A TOML entry about a file that no longer exists stays, to be flagged as stale.
void drop_other_files(Report& report) {
  std::set<std::string_view> paths;
  for (const SourceFile& file : report.files) paths.insert(file.path);
  const auto is_other = [&](const auto& item) { return !paths.contains(item.file); };
  std::erase_if(report.review.exclusions, is_other);
  std::erase_if(report.review.excluded, is_other);
  std::erase_if(report.review.justifications, [&](const Justification& entry) {
    std::error_code ignored;
    const bool was_bound = entry.decision_line != 0;
    return is_other(entry) && (entry.beside || was_bound ||
                               (fs::path(entry.file).is_relative() &&
                                fs::exists(path_on_disk(report, entry.file), ignored)));
  });
}

}  // namespace

void apply_saved(Report& report, Criterion criterion) {
  sort_unique(report.review.exclusions);
  exclude(report);
  sort_unique(report.review.excluded);

  // What an earlier run worked out must not tell copies of one entry apart.
  for (Justification& entry : report.review.justifications) {
    entry.state = Justification::State::applied;
    entry.remark.clear();
    entry.decision_line = 0;
    if (entry.beside) entry.text.clear();
  }
  sort_unique(report.review.justifications);
  bind_justifications(report, criterion);
  sort_unique(report.review.justifications);
}

std::vector<std::string> apply(Report& report, Criterion criterion, const Options& options) {
  std::vector<std::string> warnings;
  if (options.no_markers) report.review.exclusions.clear();
  read_comments(report, options, warnings);
  read_toml_files(report, options.justification_files);
  drop_other_files(report);
  apply_saved(report, criterion);
  for (const Justification& entry : report.review.justifications) {
    if (entry.state == Justification::State::applied) continue;
    warnings.push_back(fmt::format("{}:{}: {}", entry.origin, entry.origin_line, complaint(entry)));
  }
  return warnings;
}

}  // namespace mcdc::review
