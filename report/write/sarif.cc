#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <set>

#include "explain/explanation.h"
#include "explain/names.h"
#include "read/paths.h"
#include "review/entry.h"
#include "support/json_writer.h"
#include "support/source_text.h"
#include "write/advised_formats.h"

namespace mcdc::write {
namespace {

struct Rule {
  std::string_view id;
  std::string_view level;
  std::string_view description;
};

constexpr Rule kGapRule{"gap", "warning", "The tests leave part of a decision uncovered."};
constexpr Rule kUnmeasuredRule{"unmeasured", "warning",
                               "A decision could not be measured, and counts as uncovered."};
constexpr Rule kStaleRule{"stale-justification", "warning",
                          "A justification no longer matches its decision."};
constexpr Rule kCoveredRule{"covered-justification", "note",
                            "Tests cover what a justification is about."};

std::string uri_path(std::string_view path) {
  std::string uri;
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(character) != std::string::npos;
    uri += plain ? std::string{character} : fmt::format("%{:02X}", byte);
  }
  return uri;
}

// In a SARIF message, braces make placeholders and `[text](target)` makes a link.
std::string message_text(std::string text) {
  boost::replace_all(text, "{", "{{");
  boost::replace_all(text, "}", "}}");
  boost::replace_all(text, "](", "] (");
  return text;
}

// Each gap repeats them, so without a limit a large decision would take gigabytes.
constexpr std::size_t kMostHelpLines = 16;
constexpr std::size_t kLongestDecision = 1024;

std::string gap_message(const Decision& decision, const explain::Explanation& explanation,
                        const explain::Gap& gap) {
  std::string text = fmt::format("{}: {}.", gap.headline, gap.reason);
  const auto add = [&](std::string_view label, std::string_view words) {
    if (!words.empty()) text += fmt::format("\n{}: {}", label, words);
  };
  add("decision",
      decision.text.size() <= kLongestDecision ? decision.text : explain::quote(decision.text));
  add("note", gap.impossible);
  add("note", gap.gcov);
  if (decision.as_optimised) add("note", "measured as optimised");
  if (gap.justified) return text;
  const std::size_t shown = std::min(explanation.tests.size(), kMostHelpLines);
  for (std::size_t index = 0; index < shown; ++index) {
    const std::string& example = explanation.examples[index];
    add("help", fmt::format("add a test where {}{}", explanation.tests[index],
                            example.empty() ? "" : ", such as " + example));
  }
  if (shown < explanation.tests.size()) {
    add("help", fmt::format("`gcov-mcdc explain` gives all {} tests", explanation.tests.size()));
  }
  return text;
}

void write_message(JsonWriter& json, std::string_view key, std::string_view text) {
  json.object(key, [&] { json.field("text", message_text(std::string(text))); });
}

void write_tool(JsonWriter& json) {
  json.object("tool", [&] {
    json.object("driver", [&] {
      json.field("name", "gcov-mcdc");
      json.field("version", MCDC_VERSION);
      const std::array rules{kGapRule, kUnmeasuredRule, kStaleRule, kCoveredRule};
      json.objects("rules", rules, [&](const Rule& rule) {
        json.field("id", rule.id);
        write_message(json, "shortDescription", rule.description);
      });
    });
  });
}

class SarifWriter {
 public:
  explicit SarifWriter(const Advised& advised)
      : advised_(advised), assessment_(*advised.assessment), report_(*assessment_.report) {
    if (!assessment_.comparison) return;
    for (const review::Change& change : assessment_.comparison->changes) {
      if (change.is_new_gap()) with_new_gaps_.emplace(change.file, change.position);
    }
  }

  void write(JsonWriter& json) const {
    json.object([&] {
      json.field("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json.field("version", "2.1.0");
      json.array("runs", [&] {
        json.object([&] {
          write_tool(json);
          write_circumstances(json);
          json.array("results", [&] { write_results(json); });
        });
      });
    });
  }

 private:
  void write_circumstances(JsonWriter& json) const {
    json.field("columnKind", "unicodeCodePoints");
    json.object("originalUriBaseIds", [&] {
      const std::string root = report_.root + (report_.root.ends_with('/') ? "" : "/");
      json.object("SRCROOT", [&] { json.field("uri", "file://" + uri_path(root)); });
    });
    json.object("properties", [&] {
      json.field("criterion", name(assessment_.criterion));
      json.field("covered", assessment_.total.covered);
      json.field("justified", assessment_.total.justified);
      json.field("open", assessment_.total.open);
      json.field("total", assessment_.total.total());
      json.field("notices", assessment_.notices);
    });
  }

  std::string name_on_disk(std::string_view file) const {
    if (is_ascii(file)) return std::string(file);
    const std::string path = path_on_disk(report_, std::string(file));
    return std::string(paths::within(report_.root, path).value_or(file));
  }

  // A range without an end stands for its whole first line.
  void write_finding(JsonWriter& json, const Rule& rule, std::string_view text,
                     std::string_view file, const Range& range) const {
    json.field("ruleId", rule.id);
    json.field("level", rule.level);
    write_message(json, "message", text);
    const auto write_region = [&] {
      json.field("startLine", std::max(range.begin.line, 1U));
      if (range.begin.column == 0 || range.end <= range.begin) return;
      json.field("startColumn", range.begin.column);
      json.field("endLine", range.end.line);
      json.field("endColumn", range.end.column);
    };
    json.array("locations", [&] {
      json.object([&] {
        json.object("physicalLocation", [&] {
          json.object("artifactLocation", [&] {
            json.field("uri", uri_path(name_on_disk(file)));
            json.field("uriBaseId", "SRCROOT");
          });
          json.object("region", write_region);
        });
      });
    });
  }

  // What lets a consumer follow a gap across commits, and hide it once it is justified.
  void write_history(JsonWriter& json, const auto& written, std::string_view part,
                     const Justification* entry) const {
    json.object("partialFingerprints", [&] {
      json.field("decision/v1",
                 fmt::format("{}:{}:{}:{}", review::short_fingerprint(written.fingerprint),
                             written.function, written.review.occurrence, part));
    });
    if (assessment_.comparison) {
      const bool is_new =
          entry == nullptr && with_new_gaps_.contains({written.file, written.range.begin});
      json.field("baselineState", is_new ? "new" : "unchanged");
    }
    json.array("suppressions", [&] {
      if (entry == nullptr) return;
      json.object([&] {
        json.field("kind", entry->beside ? "inSource" : "external");
        json.field("justification", fmt::format("{}: {}", entry->kind_name(), entry->reason));
      });
    });
  }

  void write_gaps(JsonWriter& json, const Decision& decision, const advice::Advice& advice) const {
    const explain::Explanation explanation =
        explain::explain(decision, advice, assessment_.criterion);
    for (const explain::Gap& gap : explanation.gaps) {
      const std::string part = (gap.condition ? explain::label(*gap.condition) : "") +
                               (gap.value ? fmt::format("={}", *gap.value) : "");
      json.object([&] {
        write_finding(json, kGapRule, gap_message(decision, explanation, gap), decision.file,
                      gap.condition ? decision.conditions[*gap.condition].range : decision.range);
        write_history(json, decision, part, gap.justification);
      });
    }
  }

  void write_results(JsonWriter& json) const {
    json.elements_in_parallel(report_.decisions.size(), [&](JsonWriter& own, std::size_t index) {
      const Tally& tally = assessment_.decisions[index];
      if (tally.covered != tally.total())
        write_gaps(own, report_.decisions[index], advised_.advice[index]);
    });
    for (const Unmeasured& entry : report_.unmeasured) {
      if (review::tally(entry, assessment_.criterion).total() == 0) continue;
      json.object([&] {
        write_finding(json, kUnmeasuredRule,
                      fmt::format("`{}` is unmeasured: {}.", entry.text, entry.reason), entry.file,
                      entry.range);
        write_history(json, entry, "unmeasured", review::justification_of_whole(entry.review));
      });
    }
    for (const Justification& entry : report_.review.justifications) {
      if (entry.state == Justification::State::applied) continue;
      json.object([&] {
        write_finding(json, entry.state == Justification::State::stale ? kStaleRule : kCoveredRule,
                      review::complaint(entry), entry.origin, {{entry.origin_line, 0}, {}});
        json.array("suppressions", [] {});
      });
    }
  }

  const Advised& advised_;
  const Assessment& assessment_;
  const Report& report_;
  std::set<std::pair<std::string_view, Position>> with_new_gaps_;
};

}  // namespace

void sarif(const LongText& text, const Advised& advised) {
  JsonWriter json(text);
  SarifWriter(advised).write(json);
  json.finish();
}

}  // namespace mcdc::write
