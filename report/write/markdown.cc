#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "explain/explanation.h"
#include "review/entry.h"
#include "write/advised_formats.h"

namespace mcdc::write {
namespace {

// A merge request's comment has a size limit, and is no place for a full list.
constexpr std::size_t kMostMarkdownItems = 20;
constexpr std::size_t kMostMarkdownFiles = 50;

std::string plain(std::string_view text) {
  std::string escaped;
  for (const char character : one_line(text)) {
    if (std::string_view("\\`*_[]<>&|~#$!@").find(character) != std::string::npos) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string code(std::string_view text) {
  if (text.empty()) return "";
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() == 1 ? "" : " ", one_line(text));
}

// A sentence with source text between backquotes.
std::string sentence(const std::string& text) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of("`"));
  if (parts.size() % 2 == 0 || text.find("``") != std::string::npos) return plain(text);
  std::string marked;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    marked += index % 2 == 0 ? plain(parts[index]) : code(parts[index]);
  }
  return marked;
}

std::string place(std::string_view file, std::uint32_t line) {
  return code(fmt::format("{}:{}", file, line));
}

std::string list_section(std::string_view heading, const auto& items, const auto& describe) {
  if (items.empty()) return "";
  std::string text = fmt::format("\n### {} ({})\n\n", heading, items.size());
  for (std::size_t index = 0; index < std::min(items.size(), kMostMarkdownItems); ++index) {
    text += "- " + describe(items[index]) + '\n';
  }
  if (items.size() > kMostMarkdownItems) {
    text += fmt::format("- and {} more\n", items.size() - kMostMarkdownItems);
  }
  return text;
}

std::string files_table(const Assessment& assessment) {
  std::vector<const FileAssessment*> files;
  for (const FileAssessment& file : assessment.files) files.push_back(&file);
  std::stable_sort(files.begin(), files.end(),
                   [](const auto* a, const auto* b) { return a->tally.open > b->tally.open; });
  const auto row = [](std::string_view name, const std::optional<Counts>& counts,
                      const Tally& tally) {
    return fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", name, percent_of_lines(counts),
                       tally.total(), tally.covered, tally.justified, tally.open, percent(tally));
  };
  std::string text = fmt::format(
      "\n| file | lines | {} | covered | justified | open | {} |\n|:--|--:|--:|--:|--:|--:|--:|\n",
      unit(assessment.criterion), title(assessment.criterion));
  for (std::size_t index = 0; index < std::min(files.size(), kMostMarkdownFiles); ++index) {
    const FileAssessment& file = *files[index];
    text += row(plain(file.source->path) + (file.as_optimised ? " (optimised)" : ""), file.counts,
                file.tally);
  }
  if (files.size() > kMostMarkdownFiles) {
    text += fmt::format("| and {} more | | | | | | |\n", files.size() - kMostMarkdownFiles);
  }
  return text + row("**total**", assessment.counts, assessment.total);
}

std::string ranked_gaps(const Advised& advised) {
  const Assessment& assessment = *advised.assessment;
  std::vector<std::size_t> open = advised.ranked;
  std::erase_if(open, [&](std::size_t index) { return assessment.decisions[index].open == 0; });
  return list_section("Decisions with open gaps", open, [&](std::size_t index) {
    const Decision& decision = assessment.report->decisions[index];
    const advice::Advice& advice = advised.advice[index];
    std::string text =
        fmt::format("{}: {}", place(decision.file, decision.range.begin.line),
                    sentence(explain::explain(decision, advice, assessment.criterion).headline));
    if (advice.gain == 0) return text;
    return fmt::format("{} (+{} from {})", text, advice.gain,
                       counted(advice.suggested.size(), "test"));
  });
}

std::string review_lists(const Report& report) {
  std::vector<Justification> entries = report.review.justifications;
  std::stable_partition(entries.begin(), entries.end(), [](const Justification& entry) {
    return entry.state != Justification::State::applied;
  });
  const auto justification = [](const Justification& entry) {
    if (entry.state != Justification::State::applied) {
      return fmt::format("{}: {}", place(entry.origin, entry.origin_line),
                         sentence(review::complaint(entry)));
    }
    return fmt::format("{}: {} ({}), {}: {}", place(entry.file, entry.decision_line),
                       code(entry.text), review::subject_of(entry), entry.kind_name(),
                       plain(entry.reason));
  };
  const auto unmeasured = [](const Unmeasured& entry) {
    return fmt::format("{}: {}: {}", place(entry.file, entry.range.begin.line), code(entry.text),
                       sentence(entry.reason));
  };
  const auto excluded = [](const Excluded& entry) {
    return fmt::format("{}: {}, by {}", place(entry.file, entry.position.line), code(entry.text),
                       plain(entry.marker));
  };
  return list_section("Justifications", entries, justification) +
         list_section("Unmeasured", report.unmeasured, unmeasured) +
         list_section("Excluded", report.review.excluded, excluded);
}

}  // namespace

std::string markdown(const Advised& advised) {
  const Assessment& assessment = *advised.assessment;
  std::string text = fmt::format("## {}\n", summary(assessment.total, assessment.criterion));
  for (const std::string& notice : assessment.notices) text += "\n> Note: " + plain(notice) + '\n';
  if (assessment.comparison) {
    text += fmt::format("\n**{}**\n", summary(*assessment.comparison, assessment.criterion));
    text +=
        list_section("Changes", assessment.comparison->changes, [](const review::Change& change) {
          return fmt::format("{}: {} {} in {}", place(change.file, change.position.line),
                             change.units, change.kind_name(), code(change.text));
        });
  }
  return text + files_table(assessment) + ranked_gaps(advised) + review_lists(*assessment.report);
}

}  // namespace mcdc::write
