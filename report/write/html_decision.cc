#include <algorithm>

#include "write/html_data.h"

namespace mcdc::write {
namespace {

void write_html_conditions(JsonWriter& json, const Decision& decision, const Verdict& verdict,
                           const advice::Advice& advice, Criterion marked) {
  const bool marks_pairs = marked == Criterion::unique_cause;
  const auto outcomes =
      review::standings(decision, verdict, marks_pairs ? Criterion::masking : marked);
  const auto pairs = marks_pairs ? review::standings(decision, verdict, marked) : outcomes;
  for (std::size_t index = 0; index < decision.conditions.size(); ++index) {
    const Condition& condition = decision.conditions[index];
    const advice::ConditionAdvice& advised = advice.conditions.at(index);
    const review::Standing when_false = outcomes[2 * index];
    const review::Standing when_true = outcomes[2 * index + 1];
    json.object([&] {
      json.field("text", condition.text);
      json.field("range", as_list(condition.range));
      json.field("next",
                 std::array{decision.diagram[index].if_false, decision.diagram[index].if_true});
      json.field("when", std::array{name(when_false), name(when_true)});
      json.field("state", name(marks_pairs ? pairs[index] : std::max(when_false, when_true)));
      if (const std::optional<Pair> pair = verdict.conditions[index].pair()) {
        json.field("pair", std::array{pair->when_false, pair->when_true});
        if (verdict.conditions[index].unique_cause) json.field("unique", true);
      }
      if (!condition.from_source) json.field("compiled", true);
      json.field_unless_empty("coupled", advised.coupled_with);
      if (marked != Criterion::condition &&
          (advised.impossible(false) || advised.impossible(true))) {
        json.field("impossible", std::array{advised.impossible(false), advised.impossible(true)});
      }
    });
  }
}

void write_html_vectors(JsonWriter& json, const Decision& decision, const advice::Advice& advice,
                        const explain::Explanation& explanation) {
  json.array("vectors", [&] {
    for (std::size_t index = 0; index < decision.vectors.size(); ++index) {
      json.object([&] {
        json.field("values", decision.vectors[index].values);
        json.field("result", decision.vectors[index].result);
        json.field_unless_empty("tests", decision.vectors[index].tests);
        json.field_unless_empty("remark", explanation.remarks.at(index));
      });
    }
  });
  json.array("suggested", [&] {
    for (std::size_t index = 0; index < advice.suggested.size(); ++index) {
      json.object([&] {
        json.field("values", advice.suggested[index].values);
        json.field("result", advice.suggested[index].result);
        json.field("words", explanation.tests.at(index));
        json.field_unless_empty("example", explanation.examples.at(index));
      });
    }
  });
}

}  // namespace

void write_html_justifications(JsonWriter& json, const Report& report, const Review& review) {
  const std::vector<Justification>& all = report.review.justifications;
  std::vector<std::size_t> places;
  for (const Justification& entry : review.justifications) {
    places.push_back(std::lower_bound(all.begin(), all.end(), entry) - all.begin());
  }
  json.field_unless_empty("justifications", places);
}

void write_html_excerpt(JsonWriter& json, const SourceFile& source, std::uint32_t first,
                        std::uint32_t last) {
  json.object("excerpt", [&] {
    for (auto line = source.excerpt.lower_bound(first);
         line != source.excerpt.end() && line->first <= last; ++line) {
      json.field(std::to_string(line->first), line->second);
    }
  });
}

void write_html_decision(JsonWriter& json, const Advised& advised, std::size_t index,
                         const explain::Explanation& explanation) {
  const Assessment& assessment = *advised.assessment;
  const Report& report = *assessment.report;
  const Decision& decision = report.decisions[index];
  json.field("range", as_list(decision.range));
  json.field("function", decision.function);
  json.field("tally", as_list(assessment.decisions[index]));
  if (decision.as_optimised) json.field("optimised", true);
  if (!fits_shown_version(report, decision)) {
    write_html_excerpt(json, source_of(report, decision), decision.range.begin.line,
                       decision.range.end.line);
  }
  json.array("conditions", [&] {
    write_html_conditions(json, decision, assessment.verdict.decisions[index],
                          advised.advice[index], marked_criterion(assessment.criterion));
  });
  write_html_vectors(json, decision, advised.advice[index], explanation);
  json.array("gaps", [&] {
    for (const explain::Gap& gap : explanation.gaps) {
      // The page says once that a decision never ran.
      if (gap.cause == explain::Cause::never_ran && gap.impossible.empty()) continue;
      json.object([&] {
        json.field("headline", gap.headline);
        json.field("reason", gap.reason);
        if (gap.justified) json.field("justified", true);
        json.field_unless_empty("impossible", gap.impossible);
        json.field_unless_empty("gcov", gap.gcov);
      });
    }
  });
  json.field_unless_empty("warnings", explanation.warnings);
  json.field_unless_empty("notes", explanation.notes);
  write_html_justifications(json, report, decision.review);
}

}  // namespace mcdc::write
