#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <tuple>

#include "advice/advice.h"
#include "cli/command.h"
#include "cli/common_options.h"
#include "cli/explain_outputs.h"
#include "explain/diagnostic.h"
#include "explain/justify.h"
#include "support/words.h"
#include "write/assessment.h"

namespace mcdc::cli {
namespace {

constexpr std::size_t kRankedAfterGaps = 10;

class ExplainText {
 public:
  ExplainText(const Loaded& loaded, const std::vector<advice::Advice>& advice,
              const CommonOptions& common)
      : report_(loaded.report),
        selection_(loaded.selection),
        advice_(advice),
        criterion_(common.criterion),
        color_(use_color(common.color)) {}

  void write_gaps(const LongText& text, bool all) {
    text.add_items(advice_.size(), [&](std::size_t begin, std::size_t end) {
      explain::Page page(color_);
      for (std::size_t index = begin; index < end; ++index) {
        print_unmeasured_before(page, index);
        print_decision(page, index, all);
      }
      return page.take();
    });
    explain::Page page(color_);
    print_unmeasured_before(page, advice_.size());
    if (advice::rank(advice_).size() > 1) {
      explain::print_ranking(page, report_, advice_, criterion_, kRankedAfterGaps);
      page.line();
    }
    text.add(concluded(std::move(page)));
  }

  void write_ranking(const LongText& text) const {
    explain::Page page(color_);
    explain::print_ranking(page, report_, advice_, criterion_, advice_.size());
    page.line();
    text.add(concluded(std::move(page)));
  }

 private:
  // The end of the unmeasured entries that stand before a decision; of all, after the last one.
  auto unmeasured_up_to(std::size_t index) const {
    if (index == report_.decisions.size()) return report_.unmeasured.end();
    const Decision& next = report_.decisions[index];
    return std::partition_point(
        report_.unmeasured.begin(), report_.unmeasured.end(), [&](const Unmeasured& entry) {
          return std::tie(entry.file, entry.range.begin) < std::tie(next.file, next.range.begin);
        });
  }

  void print_unmeasured_before(explain::Page& page, std::size_t index) const {
    const auto first = index == 0 ? report_.unmeasured.begin() : unmeasured_up_to(index - 1);
    for (const Unmeasured& entry : std::span(first, unmeasured_up_to(index))) {
      explain::print_unmeasured(page, report_, entry, criterion_);
      page.line();
    }
  }

  void print_decision(explain::Page& page, std::size_t index, bool all) {
    const Decision& decision = report_.decisions[index];
    const explain::Explanation explanation = explain::explain(decision, advice_[index], criterion_);
    const bool in_full = all || selection_.names_line_of(decision.file, decision.range);
    if (!in_full && explanation.gaps.empty() && explanation.warnings.empty()) return;
    explain::print_decision(page, {report_, decision, advice_[index], explanation, criterion_},
                            in_full);
    page.line();
    for (const explain::Gap& gap : explanation.gaps) {
      if (!gap.impossible.empty() && !gap.justified) ++impossible_;
    }
  }

  std::string concluded(explain::Page page) const {
    const write::Assessment assessment = write::assess(report_, criterion_);
    page.line(write::summary(assessment.total, criterion_), explain::Tone::strong);
    for (const std::string& notice : assessment.notices)
      page.tagged("note", explain::Tone::note, notice);
    std::uint64_t vectors = 0;
    std::uint64_t gain = 0;
    for (const advice::Advice& advice : advice_) {
      vectors += advice.suggested.size();
      gain += advice.gain;
    }
    if (vectors > 0) {
      page.tagged("note", explain::Tone::note, explain::kContextCaveat);
      page.tagged("help", explain::Tone::help,
                  fmt::format("adding {} would cover {} more", counted(vectors, "vector"), gain));
    }
    if (impossible_ > 0) {
      page.tagged("help", explain::Tone::help,
                  fmt::format("no test can close {}: change the code, or justify with the entries "
                              "that --justify prints",
                              counted(impossible_, "gap")));
    }
    return page.take();
  }

  const Report& report_;
  const Selection& selection_;
  const std::vector<advice::Advice>& advice_;
  Criterion criterion_;
  bool color_;
  std::atomic<std::size_t> impossible_ = 0;
};

ExitStatus run_explain(const std::vector<std::string>& arguments) {
  CommandLine line(
      "explain [OPTION...] [WHERE...]",
      "Says why each gap is one, and which vectors would close it. For a decision named\n"
      "as SOURCE:LINE, also gives the pair of vectors that shows each condition.");
  CommonOptions common;
  AdviceOutputs outputs;
  bool all = false;
  bool rank = false;
  bool justify = false;
  line.flag("all", "show every decision in full, covered ones too", all);
  line.flag("rank", "only rank the decisions by coverage gained per added test", rank);
  line.flag("justify", "only print a justification to fill in for each open gap", justify);
  outputs.declare(line);
  add_common_options(line, common);
  if (!line.parse(arguments)) return ExitStatus::done;
  outputs.check();
  if ((all && (rank || justify)) || (rank && justify)) {
    throw Error(ExitStatus::usage, "give only one of --all, --rank and --justify");
  }

  if (outputs.json.empty()) common.input.detail = GcovDetail::verdicts;  // only the JSON has counts
  const Loaded& loaded = read_input(common);
  const std::vector<advice::Advice> advice = advice::advise(
      loaded.report.decisions, {common.criterion, outputs.effort, common.input.jobs});
  const auto write_text = [&](const LongText& text) {
    if (justify)
      return explain::write_justification_entries(text, loaded.report, advice, common.criterion);
    ExplainText writer(loaded, advice, common);
    return rank ? writer.write_ranking(text) : writer.write_gaps(text, all);
  };
  outputs.write(loaded.report, advice, common.criterion, {}, write_text, common.input.jobs);
  return ExitStatus::done;
}

const Registration explain_registration("explain", {"say why each gap is one, and how to close it",
                                                    run_explain});

}  // namespace
}  // namespace mcdc::cli
