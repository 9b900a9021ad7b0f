#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <set>

#include "explain/explanation.h"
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

std::string gap_message(const Decision& decision, const explain::Explanation& explanation,
                        const explain::Gap& gap) {
  std::string text = fmt::format("{}: {}.", gap.headline, gap.reason);
  const auto add = [&](std::string_view label, std::string_view words) {
    if (!words.empty()) text += fmt::format("\n{}: {}", label, words);
  };
  add("decision", decision.text);
  add("note", gap.impossible);
  add("note", gap.gcov);
  if (decision.as_optimised) add("note", "measured as optimised");
  for (std::size_t index = 0; index < explanation.tests.size() && !gap.justified; ++index) {
    const std::string& example = explanation.examples[index];
    add("help", fmt::format("add a test where {}{}", explanation.tests[index],
                            example.empty() ? "" : ", such as " + example));
  }
  return text;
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

  std::string write() {
    json_.object([&] {
      json_.field("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json_.field("version", "2.1.0");
      json_.array("runs", [&] {
        json_.object([&] {
          write_tool();
          write_circumstances();
          json_.array("results", [&] { write_results(); });
        });
      });
    });
    return json_.take();
  }

 private:
  void write_message(std::string_view key, std::string_view text) {
    json_.object(key, [&] { json_.field("text", message_text(std::string(text))); });
  }

  void write_tool() {
    json_.object("tool", [&] {
      json_.object("driver", [&] {
        json_.field("name", "gcov-mcdc");
        json_.field("version", MCDC_VERSION);
        json_.array("rules", [&] {
          for (const Rule& rule : {kGapRule, kUnmeasuredRule, kStaleRule, kCoveredRule}) {
            json_.object([&] {
              json_.field("id", rule.id);
              write_message("shortDescription", rule.description);
            });
          }
        });
      });
    });
  }

  void write_circumstances() {
    json_.field("columnKind", "unicodeCodePoints");
    json_.object("originalUriBaseIds", [&] {
      const std::string root = report_.root + (report_.root.ends_with('/') ? "" : "/");
      json_.object("SRCROOT", [&] { json_.field("uri", "file://" + uri_path(root)); });
    });
    json_.object("properties", [&] {
      json_.field("criterion", name(assessment_.criterion));
      json_.field("covered", assessment_.total.covered);
      json_.field("justified", assessment_.total.justified);
      json_.field("open", assessment_.total.open);
      json_.field("total", assessment_.total.total());
      json_.field("notices", assessment_.notices);
    });
  }

  std::string name_on_disk(std::string_view file) const {
    if (is_ascii(file)) return std::string(file);
    const std::string path = path_on_disk(report_, std::string(file));
    return std::string(paths::within(report_.root, path).value_or(file));
  }

  // A range without an end stands for its whole first line.
  void write_finding(const Rule& rule, std::string_view text, std::string_view file,
                     const Range& range) {
    json_.field("ruleId", rule.id);
    json_.field("level", rule.level);
    write_message("message", text);
    const auto write_region = [&] {
      json_.field("startLine", std::max(range.begin.line, 1U));
      if (range.begin.column == 0 || range.end <= range.begin) return;
      json_.field("startColumn", range.begin.column);
      json_.field("endLine", range.end.line);
      json_.field("endColumn", range.end.column);
    };
    json_.array("locations", [&] {
      json_.object([&] {
        json_.object("physicalLocation", [&] {
          json_.object("artifactLocation", [&] {
            json_.field("uri", uri_path(name_on_disk(file)));
            json_.field("uriBaseId", "SRCROOT");
          });
          json_.object("region", write_region);
        });
      });
    });
  }

  // What lets a consumer follow a gap across commits, and hide it once it is justified.
  void write_history(const auto& written, std::string_view part, const Justification* entry) {
    json_.object("partialFingerprints", [&] {
      json_.field("decision/v1",
                  fmt::format("{}:{}:{}:{}", review::short_fingerprint(written.fingerprint),
                              written.function, written.review.occurrence, part));
    });
    if (assessment_.comparison) {
      const bool is_new =
          entry == nullptr && with_new_gaps_.contains({written.file, written.range.begin});
      json_.field("baselineState", is_new ? "new" : "unchanged");
    }
    json_.array("suppressions", [&] {
      if (entry == nullptr) return;
      json_.object([&] {
        json_.field("kind", entry->beside ? "inSource" : "external");
        json_.field("justification", fmt::format("{}: {}", entry->kind_name(), entry->reason));
      });
    });
  }

  void write_gaps(const Decision& decision, const advice::Advice& advice) {
    const explain::Explanation explanation =
        explain::explain(decision, advice, assessment_.criterion);
    for (const explain::Gap& gap : explanation.gaps) {
      const std::string part = (gap.condition ? explain::label(*gap.condition) : "") +
                               (gap.value ? fmt::format("={}", *gap.value) : "");
      json_.object([&] {
        write_finding(kGapRule, gap_message(decision, explanation, gap), decision.file,
                      gap.condition ? decision.conditions[*gap.condition].range : decision.range);
        write_history(decision, part, gap.justification);
      });
    }
  }

  void write_results() {
    for (std::size_t index = 0; index < report_.decisions.size(); ++index) {
      const Tally& tally = assessment_.decisions[index];
      if (tally.covered != tally.total())
        write_gaps(report_.decisions[index], advised_.advice[index]);
    }
    for (const Unmeasured& entry : report_.unmeasured) {
      if (review::tally(entry, assessment_.criterion).total() == 0) continue;
      json_.object([&] {
        write_finding(kUnmeasuredRule,
                      fmt::format("`{}` is unmeasured: {}.", entry.text, entry.reason), entry.file,
                      entry.range);
        write_history(entry, "unmeasured", review::justification_of_whole(entry.review));
      });
    }
    for (const Justification& entry : report_.review.justifications) {
      if (entry.state == Justification::State::applied) continue;
      json_.object([&] {
        write_finding(entry.state == Justification::State::stale ? kStaleRule : kCoveredRule,
                      review::complaint(entry), entry.origin, {{entry.origin_line, 0}, {}});
        json_.array("suppressions", [] {});
      });
    }
  }

  const Advised& advised_;
  const Assessment& assessment_;
  const Report& report_;
  std::set<std::pair<std::string_view, Position>> with_new_gaps_;
  JsonWriter json_;
};

}  // namespace

std::string sarif(const Advised& advised) { return SarifWriter(advised).write(); }

}  // namespace mcdc::write
