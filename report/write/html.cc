// The HTML report: index.html with the lists, and a script for each source file, which the page
// loads when it needs that file. The page draws only what is in view.
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <limits>
#include <span>

#include "page_assets.h"
#include "support/parallel.h"
#include "support/terminal.h"
#include "write/formats.h"
#include "write/html_data.h"

namespace mcdc::write {
namespace {

// Small enough that one huge file keeps all processors busy.
constexpr std::size_t kDecisionsPerPiece = 256;

// An argument of the call in a file's script: its source, or else a list of some of its decisions.
struct Piece {
  std::size_t file = 0;
  std::span<const std::size_t> decisions;
  std::string json;
};

std::filesystem::path script_path(const std::string& folder, std::size_t file) {
  return std::filesystem::path(folder) / kHtmlFilesFolder / fmt::format("{}.js", file);
}

std::string source_json(const Report& report, const SourceFile& file, SourceText::State& state) {
  const SourceText source(path_on_disk(report, file.path), file.md5);
  state = source.state();
  JsonWriter json;
  json.object([&] {
    if (state == SourceText::State::as_compiled) {
      json.array("lines", [&] {
        for (std::uint32_t line = 1; line <= source.line_count(); ++line)
          json.value(source.line(line));
      });
    } else {
      write_html_excerpt(json, file, 0, std::numeric_limits<std::uint32_t>::max());
    }
    if (!file.has_counts) return;
    json.array("hits", [&] {
      for (const LineCount& count : file.lines)
        json.value(std::array<std::uint64_t, 2>{count.line, count.hits});
    });
  });
  return json.take();
}

std::string decisions_json(const Advised& advised, std::span<const std::size_t> decisions,
                           std::vector<std::string>& headlines) {
  const Assessment& assessment = *advised.assessment;
  JsonWriter json;
  json.array([&] {
    for (const std::size_t index : decisions) {
      explain::Explanation explanation = explain::explain(
          assessment.report->decisions[index], advised.advice[index], assessment.criterion);
      json.object([&] { write_html_decision(json, advised, index, explanation); });
      headlines[index] = std::move(explanation.headline);
    }
  });
  return json.take();
}

std::string index_page(const Advised& advised, const HtmlDigest& digest) {
  const Assessment& assessment = *advised.assessment;
  std::string totals = table(assessment, false);
  boost::replace_all(totals, "&", "&amp;");
  boost::replace_all(totals, "<", "&lt;");
  // With no `<` in it, the data can neither end its element nor start a comment.
  std::string data = html_index_data(advised, digest);
  boost::replace_all(data, "<", "\\u003c");
  return fmt::format(fmt::runtime(kPageTemplate),
                     fmt::arg("title", summary(assessment.total, assessment.criterion)),
                     fmt::arg("style", kPageStyle), fmt::arg("table", totals),
                     fmt::arg("data", data), fmt::arg("script", kPageScript));
}

}  // namespace

void add_html(Outputs& outputs, const std::string& folder, const Advised& advised, unsigned jobs) {
  const Report& report = *advised.assessment->report;
  const std::vector<FileAssessment>& files = advised.assessment->files;
  std::vector<Piece> pieces;
  std::vector<std::size_t> first_pieces;
  for (std::size_t file = 0; file < files.size(); ++file) {
    first_pieces.push_back(pieces.size());
    pieces.push_back({file, {}, {}});
    for (std::span<const std::size_t> rest = files[file].decisions; !rest.empty();
         rest = rest.subspan(pieces.back().decisions.size())) {
      pieces.push_back({file, rest.first(std::min(rest.size(), kDecisionsPerPiece)), {}});
    }
  }
  first_pieces.push_back(pieces.size());

  HtmlDigest digest{std::vector<std::string>(report.decisions.size()),
                    std::vector<SourceText::State>(files.size())};
  Progress progress("writing HTML", pieces.size());
  parallel_for(pieces.size(), jobs, [&](std::size_t index) {
    Piece& piece = pieces[index];
    piece.json = piece.decisions.empty()
                     ? source_json(report, *files[piece.file].source, digest.sources[piece.file])
                     : decisions_json(advised, piece.decisions, digest.headlines);
    progress.advance();
  });

  std::string page;
  parallel_for(files.size() + 1, jobs, [&](std::size_t task) {
    // The index takes longest, so it starts first.
    if (task == 0) {
      page = index_page(advised, digest);
      return;
    }
    const std::size_t file = task - 1;
    const std::span own(&pieces[first_pieces[file]], first_pieces[file + 1] - first_pieces[file]);
    const auto write_script = [&](const LongText& script) {
      script.add(fmt::format("fileLoaded({}", file));
      for (Piece& piece : own) script.add(',' + std::exchange(piece.json, {}));
      script.add(");\n");
    };
    outputs.add(script_path(folder, file), write_script, 1);
  });
  outputs.add(std::filesystem::path(folder) / "index.html", std::move(page));
}

void remove_outdated_html(const std::string& folder, const Assessment& assessment) {
  std::error_code ignored;
  std::size_t file = assessment.files.size();
  while (std::filesystem::remove(script_path(folder, file), ignored)) ++file;
}

}  // namespace mcdc::write
