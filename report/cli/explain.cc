#include <fmt/core.h>

#include <algorithm>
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
        page_(use_color(common.color)) {}

  std::string gaps(bool all) {
    auto unmeasured = report_.unmeasured.begin();
    const auto print_unmeasured_before = [&](const Decision* next) {
      for (; unmeasured != report_.unmeasured.end(); ++unmeasured) {
        if (next != nullptr && std::tie(next->file, next->range.begin) <=
                                   std::tie(unmeasured->file, unmeasured->range.begin)) {
          return;
        }
        explain::print_unmeasured(page_, report_, *unmeasured, criterion_);
        page_.line();
      }
    };
    for (std::size_t index = 0; index < advice_.size(); ++index) {
      print_unmeasured_before(&report_.decisions[index]);
      print_decision(index, all);
    }
    print_unmeasured_before(nullptr);
    if (advice::rank(advice_).size() > 1) {
      explain::print_ranking(page_, report_, advice_, criterion_, kRankedAfterGaps);
      page_.line();
    }
    return conclude();
  }

  std::string ranking() {
    explain::print_ranking(page_, report_, advice_, criterion_, advice_.size());
    page_.line();
    return conclude();
  }

 private:
  void print_decision(std::size_t index, bool all) {
    const Decision& decision = report_.decisions[index];
    const explain::Explanation explanation = explain::explain(decision, advice_[index], criterion_);
    const bool in_full = all || selection_.names_line_of(decision.file, decision.range);
    if (!in_full && explanation.gaps.empty() && explanation.warnings.empty()) return;
    explain::print_decision(page_, {report_, decision, advice_[index], explanation, criterion_},
                            in_full);
    page_.line();
    for (const explain::Gap& gap : explanation.gaps) {
      if (!gap.impossible.empty() && !gap.justified) ++impossible_;
    }
  }

  std::string conclude() {
    const write::Assessment assessment = write::assess(report_, criterion_);
    page_.line(write::summary(assessment.total, criterion_), explain::Tone::strong);
    for (const std::string& notice : assessment.notices)
      page_.tagged("note", explain::Tone::note, notice);
    std::uint64_t vectors = 0;
    std::uint64_t gain = 0;
    for (const advice::Advice& advice : advice_) {
      vectors += advice.suggested.size();
      gain += advice.gain;
    }
    if (vectors > 0) {
      page_.tagged("note", explain::Tone::note, explain::kContextCaveat);
      page_.tagged("help", explain::Tone::help,
                   fmt::format("adding {} would cover {} more", counted(vectors, "vector"), gain));
    }
    if (impossible_ > 0) {
      page_.tagged("help", explain::Tone::help,
                   fmt::format("no test can close {}: change the code, or justify with the entries "
                               "that --justify prints",
                               counted(impossible_, "gap")));
    }
    return page_.take();
  }

  const Report& report_;
  const Selection& selection_;
  const std::vector<advice::Advice>& advice_;
  Criterion criterion_;
  explain::Page page_;
  std::size_t impossible_ = 0;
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
  std::string text;
  if (const Progress progress("explaining"); justify) {
    text = explain::justification_entries(loaded.report, advice, common.criterion);
  } else if (outputs.wants_text()) {
    ExplainText writer(loaded, advice, common);
    text = rank ? writer.ranking() : writer.gaps(all);
  }
  outputs.write(loaded.report, advice, common.criterion, {}, text);
  return ExitStatus::done;
}

const Registration explain_registration("explain", {"say why each gap is one, and how to close it",
                                                    run_explain});

}  // namespace
}  // namespace mcdc::cli
