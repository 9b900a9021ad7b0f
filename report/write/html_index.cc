#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>

#include "notes/utf8.h"
#include "read/paths.h"
#include "review/entry.h"
#include "write/html_data.h"

namespace mcdc::write {
namespace {

class IndexWriter {
 public:
  IndexWriter(const Advised& advised, const HtmlDigest& digest)
      : advised_(advised),
        assessment_(*advised.assessment),
        report_(*assessment_.report),
        digest_(digest) {}

  std::string write() {
    json_.object([&] {
      write_heading();
      write_totals();
      write_files();
      write_ranked();
      write_unmeasured();
      write_review();
      write_builds();
      if (assessment_.comparison) write_changes(*assessment_.comparison);
    });
    return json_.take();
  }

 private:
  void write_heading() {
    const Criterion marked = marked_criterion(assessment_.criterion);
    std::string writer = "gcov-mcdc " MCDC_VERSION;
    if (assessment_.time) writer += fmt::format(", {:%F %T} UTC", fmt::gmtime(*assessment_.time));
    json_.field("name", to_utf8(paths::base_name(report_.root)));
    json_.field("root", to_utf8(report_.root));
    json_.field("writer", writer);
    json_.field("folder", kHtmlFilesFolder);
    json_.field("units", unit(assessment_.criterion));
    json_.field("marksTitle", title(marked));
    json_.field("marksPairs", marked == Criterion::unique_cause);
    json_.field("caveat", explain::kContextCaveat);

    std::vector<std::string> notices = assessment_.notices;
    const auto edited =
        std::count(digest_.sources.begin(), digest_.sources.end(), SourceText::State::edited);
    if (edited != 0) notices.push_back(counted(edited, "source file") + " edited since the build");
    json_.field("notices", notices);

    std::vector<std::string> labels;
    for (const Decision& decision : report_.decisions) {
      while (labels.size() < decision.conditions.size())
        labels.push_back(explain::label(labels.size()));
    }
    json_.field("labels", labels);
  }

  void write_tally(const Tally& tally) {
    json_.field("tally", as_list(tally));
    json_.field("percent", percent(tally));
  }

  void write_totals() {
    const auto write_total = [&](Criterion criterion) {
      json_.field("title", title(criterion));
      write_tally(assessment_.total_under(criterion));
    };
    json_.object("total", [&] { write_total(assessment_.criterion); });
    json_.objects("totals", kCriteria, write_total);
  }

  void write_files() {
    static constexpr std::array kStateNames{"current", "edited", "missing"};
    const auto write_count = [&](std::string_view name, const Coverage& count) {
      json_.field(name, std::array{count.covered, count.total});
    };
    json_.objects("files", assessment_.files, [&](const FileAssessment& file) {
      const SourceText::State state = digest_.sources[&file - assessment_.files.data()];
      json_.field("path", file.source->path);
      json_.field("md5", file.source->md5);
      json_.field("source", kStateNames.at(static_cast<std::size_t>(state)));
      json_.field("optimised", file.as_optimised);
      write_tally(file.tally);
      if (!file.counts) return;
      write_count("lineCounts", file.counts->lines);
      write_count("branchCounts", file.counts->branches);
      write_count("functionCounts", file.counts->functions);
    });
  }

  // Rows are lists, because the page must read all of them before it shows anything.
  void write_ranked() {
    std::vector<std::array<std::size_t, 2>> places(report_.decisions.size());
    for (std::size_t file = 0; file < assessment_.files.size(); ++file) {
      std::size_t number = 0;
      for (const std::size_t index : assessment_.files[file].decisions)
        places[index] = {file, number++};
    }
    const auto write_row = [&](const auto&... cells) {
      json_.array([&] { (json_.value(cells), ...); });
    };
    json_.array("ranked", [&] {
      for (const std::size_t index : advised_.ranked) {
        const Decision& decision = report_.decisions[index];
        const advice::Advice& advice = advised_.advice[index];
        write_row(places[index][0], places[index][1], decision.range.begin.line, decision.function,
                  decision.text, digest_.headlines[index], as_list(assessment_.decisions[index]),
                  advice.suggested.size(), advice.gain);
      }
    });
  }

  void write_unmeasured() {
    json_.objects("unmeasured", report_.unmeasured, [&](const Unmeasured& entry) {
      json_.field("file", entry.file);
      json_.field("range", as_list(entry.range));
      json_.field("text", entry.text);
      json_.field("reason", entry.reason);
      json_.field("tally", as_list(review::tally(entry, assessment_.criterion)));
      if (!fits_shown_version(report_, entry)) json_.field("otherVersion", true);
      write_html_justifications(json_, report_, entry.review);
    });
  }

  void write_review() {
    json_.objects("justifications", report_.review.justifications, [&](const Justification& entry) {
      json_.field("origin", entry.origin);
      json_.field("line", entry.origin_line);
      json_.field("file", entry.file);
      json_.field("decisionLine", entry.decision_line);
      json_.field("text", entry.text);
      json_.field("subject", review::subject_of(entry));
      json_.field("kind", entry.kind_name());
      json_.field("reason", entry.reason);
      json_.field("state", entry.state_name());
      json_.field("remark", entry.remark);
    });
    json_.objects("exclusions", report_.review.exclusions, [&](const Exclusion& exclusion) {
      json_.field("file", exclusion.file);
      json_.field("first", exclusion.first_line);
      json_.field("last", exclusion.last_line);
      json_.field("marker", exclusion.marker);
    });
    json_.objects("excluded", report_.review.excluded, [&](const Excluded& excluded) {
      json_.field("file", excluded.file);
      json_.field("line", excluded.position.line);
      json_.field("text", excluded.text);
      json_.field("marker", excluded.marker);
    });
  }

  void write_builds() {
    json_.objects("builds", report_.builds, [&](const Build& build) {
      json_.field("compiler", "GCC " + build.compiler);
      json_.field("target", build.target);
      json_.field("language", build.language);
      json_.field("flags", build.flags);
      json_.field("mode", fmt::format("{}{}", build.lean ? "lean" : "full",
                                      build.as_optimised ? ", as optimised" : ""));
      json_.field("units", build.main_files);
    });
  }

  void write_changes(const review::Comparison& comparison) {
    json_.object("changes", [&] {
      json_.field("summary", summary(comparison, assessment_.criterion));
      json_.objects("list", comparison.changes, [&](const review::Change& change) {
        json_.field("kind", change.kind_name());
        json_.field("file", change.file);
        json_.field("line", change.position.line);
        json_.field("text", change.text);
        json_.field("units", change.units);
      });
    });
  }

  const Advised& advised_;
  const Assessment& assessment_;
  const Report& report_;
  const HtmlDigest& digest_;
  JsonWriter json_;
};

}  // namespace

std::string html_index_data(const Advised& advised, const HtmlDigest& digest) {
  return IndexWriter(advised, digest).write();
}

}  // namespace mcdc::write
