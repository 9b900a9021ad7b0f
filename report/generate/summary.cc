#include "generate/summary.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "notes/utf8.h"
#include "support/json_writer.h"
#include "support/words.h"

namespace mcdc::generate {
namespace {

constexpr std::uint32_t kSummaryVersion = 1;

struct StatusWords {
  const char* key;
  const char* wording;
};

StatusWords words_for(Status status) {
  constexpr std::array<StatusWords, 6> kWords{{{"satisfied", "satisfied"},
                                               {"not-run", "not run"},
                                               {"covered", "already covered"},
                                               {"justified", "justified"},
                                               {"unreachable", "proved unreachable"},
                                               {"unknown", "unknown"}}};
  return kWords.at(static_cast<std::size_t>(status));
}

std::vector<std::string> test_names(const Outcome& outcome) {
  std::vector<std::string> names;
  for (const std::size_t test : outcome.tests) names.push_back(test_name(test));
  return names;
}

std::string outcome_line(const Outcome& outcome) {
  const Objective& objective = outcome.objective;
  std::string line = fmt::format("{}:{}:", objective.file, objective.position.line);
  if (objective.position.column != 0) line += fmt::format("{}:", objective.position.column);
  line += fmt::format(" {}: {}: {}", name(objective.kind), one_line(objective.text),
                      words_for(outcome.status).wording);
  if (!outcome.tests.empty()) line += fmt::format(" ({})", fmt::join(test_names(outcome), ", "));
  if (outcome.status == Status::unknown) {
    line += fmt::format(" ({}{}{})", outcome.cause.what, outcome.cause.where.empty() ? "" : ", at ",
                        outcome.cause.where);
  }
  return line + '\n';
}

}  // namespace

std::string summary_text(const Generation& generation, const std::string& output) {
  std::string text;
  std::map<Objective::Kind, std::map<Status, std::size_t>> counts;
  for (const Outcome& outcome : generation.outcomes) {
    // Where the criterion's own objectives are met, the weaker ones would only repeat them.
    const bool is_weaker = static_cast<Criterion>(outcome.objective.kind) < generation.criterion;
    if (!is_weaker || outcome.status >= Status::unreachable) text += outcome_line(outcome);
    ++counts[outcome.objective.kind][outcome.status];
  }
  text += '\n';
  for (const auto& [kind, by_status] : counts) {
    std::vector<std::string> parts;
    for (const auto& [status, count] : by_status)
      parts.push_back(fmt::format("{} {}", count, words_for(status).wording));
    text += fmt::format("{:14}{}\n", name(kind), fmt::join(parts, ", "));
  }
  text += fmt::format("\n{}: {} of {} for {}", output == "-" ? "standard output" : output,
                      counted(generation.test_count, "test"), generation.function,
                      title(generation.criterion));
  if (generation.test_count == 0) return text + '\n';
  text +=
      generation.why_not_run.empty() ? ", built and run" : ", not run: " + generation.why_not_run;
  return text + "\nEach is unassessed until you add its expected results from the requirements.\n";
}

std::string summary_json(const Generation& generation) {
  JsonWriter json;
  json.object([&] {
    json.field("format_version", kSummaryVersion);
    json.field("function", generation.function);
    json.field("criterion", mcdc::name(generation.criterion));
    json.field("tests", generation.test_count);
    json.field("ran", generation.why_not_run.empty());
    json.field("search_seconds", generation.search_time.count());
    json.array("objectives", [&] {
      for (const Outcome& outcome : generation.outcomes) {
        json.object([&] {
          json.field("kind", name(outcome.objective.kind));
          json.field("file", to_utf8(outcome.objective.file));
          json.field("line", outcome.objective.position.line);
          json.field("column", outcome.objective.position.column);
          json.field("text", outcome.objective.text);
          json.field("status", std::string_view(words_for(outcome.status).key));
          json.field("tests", test_names(outcome));
          if (outcome.status != Status::unknown) return;
          json.field("cause", outcome.cause.what);
          json.field("cause_at", to_utf8(outcome.cause.where));
        });
      }
    });
  });
  return json.take();
}

}  // namespace mcdc::generate
