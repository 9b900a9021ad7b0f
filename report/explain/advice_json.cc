#include "explain/advice_json.h"

#include <array>

#include "explain/explanation.h"
#include "explain/names.h"

namespace mcdc::explain {
namespace {

// By Cause.
constexpr std::array<std::string_view, 7> kCauseNames{
    "never-ran", "short-circuited", "never-had-value", "masked",
    "no-pair",   "result-missing",  "vector-missing"};

void write_gap(JsonWriter& json, const Gap& gap) {
  if (gap.condition) json.field("condition", *gap.condition);
  if (gap.value) json.field("value", *gap.value);
  json.field("cause", kCauseNames.at(static_cast<std::size_t>(gap.cause)));
  json.field("justified", gap.justified);
  json.field("reason", gap.reason);
  if (!gap.impossible.empty()) json.field("impossible", gap.impossible);
  if (!gap.gcov.empty()) json.field("gcov", gap.gcov);
}

void write_suggestion(JsonWriter& json, const advice::Suggestion& suggestion) {
  json.field("values", suggestion.values);
  json.field("result", suggestion.result);
  json.object("example", [&] {
    for (const advice::ExampleValue& example : suggestion.example) {
      json.field(example.name, example.value);
    }
  });
}

// The pairs that there will be once the suggested vectors have run.
void write_pairs(JsonWriter& json, const Decision& decision, const advice::Advice& advice) {
  std::vector<Vector> vectors = advice::suggested_vectors(advice);
  vectors.insert(vectors.begin(), decision.vectors.begin(), decision.vectors.end());
  const Verdict verdict = judge(decision.diagram, vectors);
  for (std::size_t condition = 0; condition < verdict.conditions.size(); ++condition) {
    const std::optional<Pair> pair = verdict.conditions[condition].pair();
    if (!pair) continue;
    json.object([&] {
      json.field("condition", condition);
      json.field("true", vectors[pair->when_true].values);
      json.field("false", vectors[pair->when_false].values);
      json.field("unique_cause", verdict.conditions[condition].unique_cause.has_value());
    });
  }
}

}  // namespace

void write_condition_advice(JsonWriter& json, const advice::ConditionAdvice& condition) {
  json.field("coupled_with", condition.coupled_with);
  json.array("impossible", [&] {
    for (const bool value : {true, false}) {
      if (condition.impossible(value)) json.value(truth(value));
    }
  });
  json.field("unique_cause_impossible", condition.unique_cause_impossible);
  json.field("redundant", condition.redundant.has_value());
}

void write_decision_advice(JsonWriter& json, const Decision& decision, const advice::Advice& advice,
                           Criterion criterion) {
  json.objects("suggested", advice.suggested,
               [&](const advice::Suggestion& suggestion) { write_suggestion(json, suggestion); });
  json.field("minimal", advice.minimal);
  json.field("unknown", advice.unknown);
  json.field("gain", advice.gain);
  json.array("pairs", [&] { write_pairs(json, decision, advice); });
  json.field("masking_fallback", advice.masking_fallback);
  json.field("infeasible_vectors", advice.infeasible_vectors);
  json.field("idle_variables", advice.idle_variables);
  const Explanation explanation = explain(decision, advice, criterion);
  json.field("headline", explanation.headline);
  json.objects("gaps", explanation.gaps, [&](const Gap& gap) { write_gap(json, gap); });
  json.field("warnings", explanation.warnings);
  json.field("notes", explanation.notes);
}

void write_truth_table(JsonWriter& json, const std::vector<advice::TruthRow>& table) {
  json.objects("rows", table, [&](const advice::TruthRow& row) {
    json.field("values", row.values);
    json.field("result", row.result);
    json.field("infeasible", row.infeasible);
  });
}

}  // namespace mcdc::explain
