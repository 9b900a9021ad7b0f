#include "cli/explain_outputs.h"

#include "cli/overwriting.h"
#include "explain/advice_json.h"
#include "explain/graph.h"
#include "model/error.h"
#include "support/outputs.h"
#include "support/terminal.h"
#include "write/formats.h"

namespace mcdc::cli {

void AdviceOutputs::declare(CommandLine& line) {
  line.option("json", "FILE", "write the JSON report with its advice; - is standard output", json);
  line.option("graph", "FILE", "write each decision's diagram for Graphviz", graph);
  line.option("effort", "FACTOR", "scale the work allowed for each decision (default 1)", effort);
}

void AdviceOutputs::check() const {
  refuse_input_as_output("json", json);
  refuse_input_as_output("graph", graph);
  if (!(effort >= 0 && effort <= 1e6)) {
    throw Error(ExitStatus::usage, "--effort must be between 0 and 1000000");
  }
  if (!json.empty() && json == graph) {
    throw Error(ExitStatus::usage, "--json and --graph cannot write to the same place");
  }
}

void AdviceOutputs::write(const Report& report, std::span<const advice::Advice> advice,
                          Criterion criterion,
                          std::span<const std::vector<advice::TruthRow>> tables,
                          const LongTextWriter& text, unsigned jobs) const {
  Outputs outputs;
  if (!json.empty()) {
    const Progress progress("writing the report");
    const ReportVerdict verdict = judge(report);
    JsonHooks hooks = write::tally_hooks(report, verdict);
    hooks.document = [&](JsonWriter& writer) {
      writer.field("advice_criterion", name(criterion));
      writer.field("ranking", advice::rank(advice));
    };
    hooks.decision = [&](JsonWriter& writer, std::size_t index) {
      explain::write_decision_advice(writer, report.decisions[index], advice[index], criterion);
      if (!tables.empty() && !tables[index].empty())
        explain::write_truth_table(writer, tables[index]);
    };
    hooks.condition = [&](JsonWriter& writer, std::size_t index, std::size_t condition) {
      explain::write_condition_advice(writer, advice[index].conditions[condition]);
    };
    outputs.add(
        json, [&](const LongText& out) { write_json(out, report, verdict, hooks); }, jobs);
  }
  if (!graph.empty()) {
    const Progress progress("drawing diagrams");
    outputs.add(
        graph, [&](const LongText& out) { explain::write_graphviz(out, report.decisions, advice); },
        jobs);
  }
  if (json != "-" && graph != "-") {
    const Progress progress("explaining");
    outputs.add("-", text, jobs);
  }
  outputs.commit();
}

}  // namespace mcdc::cli
