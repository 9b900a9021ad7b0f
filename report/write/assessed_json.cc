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

std::string assessed_json(const Assessment& assessment) {
  JsonHooks hooks = tally_hooks(*assessment.report, assessment.verdict);
  if (assessment.comparison) {
    hooks.document = [&](JsonWriter& json) {
      json.object("baseline", [&] {
        json.field("criterion", name(assessment.criterion));
        json.field("new_gaps", assessment.comparison->new_gaps());
        json.array("changes", [&] {
          for (const review::Change& change : assessment.comparison->changes) {
            json.object([&] {
              json.field("kind", change.kind_name());
              json.field("file", change.file);
              json.field("line", change.position.line);
              json.field("column", change.position.column);
              json.field("text", change.text);
              json.field("units", change.units);
            });
          }
        });
      });
    };
  }
  return to_json(*assessment.report, assessment.verdict, hooks);
}

}  // namespace mcdc::write
