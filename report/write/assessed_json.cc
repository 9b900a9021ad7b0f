#include "write/formats.h"

namespace mcdc::write {

JsonHooks tally_hooks(const Report& report, const ReportVerdict& verdict) {
  JsonHooks hooks;
  hooks.total = [&](JsonWriter& json, Criterion criterion) {
    const Tally tally = review::tally(report, verdict, criterion);
    json.field("justified", tally.justified);
    json.field("open", tally.open);
  };
  return hooks;
}

void assessed_json(const LongText& text, const Assessment& assessment) {
  JsonHooks hooks = tally_hooks(*assessment.report, assessment.verdict);
  if (assessment.comparison) {
    hooks.document = [&](JsonWriter& json) {
      json.object("baseline", [&] {
        json.field("criterion", name(assessment.criterion));
        json.field("new_gaps", assessment.comparison->new_gaps());
        json.objects("changes", assessment.comparison->changes, [&](const review::Change& change) {
          json.field("kind", change.kind_name());
          json.field("file", change.file);
          json.field("line", change.position.line);
          json.field("column", change.position.column);
          json.field("text", change.text);
          json.field("units", change.units);
        });
      });
    };
  }
  write_json(text, *assessment.report, assessment.verdict, hooks);
}

}  // namespace mcdc::write
