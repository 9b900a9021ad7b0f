#include "explain/diagnostic.h"
#include "explain/justify.h"
#include "fuzz.h"
#include "model/instances.h"
#include "read/saved_report.h"
#include "review/apply.h"
#include "review/baseline.h"
#include "write/advised_formats.h"
#include "write/formats.h"

namespace {

mcdc::Report read_back(std::string_view json, unsigned copies = 1) {
  mcdc::Merger merger;
  mcdc::ProjectReview review;
  while (copies-- > 0) merger.add(mcdc::read_saved_report(std::string(json), "fuzz.json", review));
  mcdc::Report report = std::move(merger).finish("/nowhere");
  report.review = std::move(review);
  return report;
}

std::string saved_text(const mcdc::Report& report) {
  std::string json;
  const mcdc::LongText text([&](const std::string& piece) { json += piece; }, 1);
  mcdc::write_json(text, report, mcdc::judge(report));
  return json;
}

// With no effort the solver stays out, and the fuzzer's time goes to our own code.
void explain_all(const mcdc::write::Assessment& assessment) {
  const mcdc::Report& report = *assessment.report;
  const mcdc::Criterion criterion = assessment.criterion;
  mcdc::write::Advised advised{&assessment, {}, {}};
  mcdc::explain::Page page(false);
  for (const mcdc::Decision& decision : report.decisions) {
    advised.ranked.push_back(advised.advice.size());
    const mcdc::advice::Advice& advice =
        advised.advice.emplace_back(mcdc::advice::advise(decision, {criterion, 0}));
    const mcdc::explain::Explanation words = mcdc::explain::explain(decision, advice, criterion);
    mcdc::explain::print_decision(page, {report, decision, advice, words, criterion}, true);
  }
  for (const mcdc::Unmeasured& unmeasured : report.unmeasured) {
    mcdc::explain::print_unmeasured(page, report, unmeasured, criterion);
  }
  mcdc::explain::write_justification_entries(kDiscarded, report, advised.advice, criterion);
  mcdc::write::sarif(kDiscarded, advised);
  mcdc::write::markdown(advised);
}

}  // namespace

void fuzz(std::string_view input) {
  mcdc::Report report = read_back(input);
  const std::string saved = saved_text(report);
  try {
    const mcdc::Report again = read_back(saved);
    require(saved_text(again) == saved);
  } catch (const mcdc::Error&) {
    require(false);
  }

  require(read_back(input, 2).decisions.size() == report.decisions.size());

  mcdc::split_instances(report);
  const mcdc::Criterion criterion = mcdc::kCriteria.at(input.size() % mcdc::kCriteria.size());
  mcdc::review::apply_saved(report, criterion);
  require(
      mcdc::review::compare(mcdc::review::snapshot_of(report, criterion), report).changes.empty());
  const mcdc::write::Assessment assessment = mcdc::write::assess(report, criterion);
  mcdc::write::table(assessment, false);
  mcdc::write::cobertura(assessment);
  mcdc::write::jenkins(assessment);
  mcdc::write::lcov(assessment);
  explain_all(assessment);
}
