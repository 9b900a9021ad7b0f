#include "fuzz.h"
#include "model/instances.h"
#include "model/review_json.h"
#include "read/saved_report.h"
#include "review/apply.h"
#include "write/formats.h"

namespace {

mcdc::Report read_back(std::string_view json) {
  const mcdc::JsonDocument document(json, "fuzz.json");
  mcdc::Merger merger;
  merger.add(mcdc::read_saved_report(document));
  mcdc::Report report = std::move(merger).finish("/nowhere");
  mcdc::read_review(document.root(), report.review);
  return report;
}

}  // namespace

void fuzz(std::string_view input) {
  mcdc::Report report = read_back(input);
  const std::string saved = mcdc::to_json(report, mcdc::judge(report));
  try {
    const mcdc::Report again = read_back(saved);
    require(mcdc::to_json(again, mcdc::judge(again)) == saved);
  } catch (const mcdc::Error&) {
    require(false);
  }

  mcdc::split_instances(report);
  mcdc::review::apply_saved(report, mcdc::Criterion::masking);
  const mcdc::write::Assessment assessment = mcdc::write::assess(report, mcdc::Criterion::masking);
  mcdc::write::table(assessment, false);
  mcdc::write::cobertura(assessment);
  mcdc::write::lcov(assessment);
}
