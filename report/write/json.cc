#include "write/json.h"

#include <array>
#include <charconv>

#include "model/json_names.h"
#include "model/review_json.h"

namespace mcdc {
namespace {

// JavaScript and jq round numbers past 2^53, so hashes and constants are hex text.
void write_hex(JsonWriter& json, std::uint64_t number) {
  std::array<char, 16> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), number, 16).ptr;
  json.value(std::string_view(digits.data(), static_cast<std::size_t>(end - digits.data())));
}

// Writes a record of the notes as the list of its fields.
struct FieldListWriter {
  JsonWriter& json;

  void operator()(const auto&... values) { (write(values), ...); }
  void write(const std::string& text) { json.value(text); }
  void write(std::uint64_t bits) { write_hex(json, bits); }
  template <class Item>
  void write(const std::vector<Item>& items) {
    json.array([&] {
      for (const Item& item : items) write(item);
    });
  }
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_class_v<Value>) {
      json.array([&] { Value::fields(value, *this); });
    } else if constexpr (std::is_enum_v<Value>) {
      json.value(static_cast<unsigned>(value));
    } else {
      json.value(value);
    }
  }
};

void write_field_list(JsonWriter& json, std::string_view key, const auto& record) {
  json.key(key);
  FieldListWriter{json}.write(record);
}

void write_totals(JsonWriter& json, const Totals& totals, const decltype(JsonHooks::total)& hook) {
  json.object("totals", [&] {
    for (const Criterion criterion : kCriteria) {
      json.object(name(criterion), [&] {
        json.field("covered", totals[criterion].covered);
        json.field("total", totals[criterion].total);
        if (hook) hook(json, criterion);
      });
    }
  });
}

void write_range(JsonWriter& json, const Range& range) {
  json.field("line", range.begin.line);
  json.field("column", range.begin.column);
  json.field("end_line", range.end.line);
  json.field("end_column", range.end.column);
}

// What decisions and unmeasured entries have in common.
void write_identity(JsonWriter& json, const auto& entry) {
  json.field("file", entry.file);
  write_range(json, entry.range);
  json.field("function", entry.function);
  json.field("text", entry.text);
  write_field_list(json, "site", entry.site);
  if (entry.order != 0) json.field("order", entry.order);
  write_field_list(json, "fingerprint", entry.fingerprint);
  json.field_unless_empty("versions", entry.versions);
}

void write_outcomes(JsonWriter& json, std::string_view key, const Witnesses& witnesses) {
  json.object(key, [&] {
    json.field("true", witnesses.has(true));
    json.field("false", witnesses.has(false));
  });
}

void write_condition(JsonWriter& json, const Condition& condition,
                     const ConditionVerdict& verdict) {
  json.field("text", condition.text);
  json.field("from_source", condition.from_source);
  write_range(json, condition.range);
  json.field("operand", condition.operand);
  if (!condition.macro.name.empty()) {
    json.object("macro", [&] {
      json.field("name", condition.macro.name);
      json.field("file", condition.macro.path);
      json.field("line", condition.macro.line);
    });
  }
  write_outcomes(json, "evaluated", verdict.evaluated);
  write_outcomes(json, "masking", verdict.unmasked);
  json.field("unique_cause", verdict.unique_cause.has_value());
  if (const std::optional<Pair> pair = verdict.pair()) {
    json.object("pair", [&] {
      json.field("true", pair->when_true);
      json.field("false", pair->when_false);
    });
  }
}

// What a decision and each of its instances have in common.
void write_measurements(JsonWriter& json, const auto& measured) {
  json.array("vectors", [&] {
    for (const Vector& vector : measured.vectors) write_vector(json, vector);
  });
  if (measured.gcov_regroups) json.field("gcov_regroups", true);
  if (measured.gcov.empty()) return;
  json.objects("gcov_conditions", measured.gcov, [&](const GcovCondition& theirs) {
    json.field("index", theirs.index);
    json.field("inverted", theirs.inverted);
    json.field("true", theirs.covered_true);
    json.field("false", theirs.covered_false);
  });
}

void write_decision(JsonWriter& json, const Decision& decision, const Verdict& verdict,
                    std::size_t index, const JsonHooks& hooks) {
  write_identity(json, decision);
  json.field_unless_empty("template", decision.template_name);
  json.objects("conditions", decision.conditions, [&](const Condition& condition) {
    const std::size_t at = &condition - decision.conditions.data();
    write_condition(json, condition, verdict.conditions[at]);
    if (hooks.condition) hooks.condition(json, index, at);
  });
  json.field_unless_empty("constants", decision.constants);
  write_field_list(json, "diagram", decision.diagram);
  write_measurements(json, decision);
  json.field("gcov", name(compare_with_gcov(decision, verdict)));
  if (decision.as_optimised) json.field("as_optimised", true);
  json.objects("instances", decision.instances, [&](const Instance& instance) {
    json.field_unless_empty("name", instance.name);
    write_field_list(json, "typed", instance.typed);
    if (decision.instances.size() > 1) write_measurements(json, instance);
  });
  write_review(json, decision.review);
  if (hooks.decision) hooks.decision(json, index);
}

void write_unmeasured(JsonWriter& json, const Unmeasured& entry) {
  write_identity(json, entry);
  json.field("kind", kUnmeasuredKindNames.at(static_cast<std::size_t>(entry.kind)));
  json.field("reason", entry.reason);
  json.field("operands", entry.operands);
  json.field("paths", entry.paths);
  json.field("whole", entry.whole);
  write_review(json, entry.review);
}

void write_counts(JsonWriter& json, const SourceFile& file) {
  json.objects("lines", file.lines, [&](const LineCount& line) {
    json.field("line", line.line);
    json.field("hits", line.hits);
    json.field_unless_empty("branches", line.branches);
  });
  json.objects("functions", file.functions, [&](const FunctionCount& function) {
    json.field("symbol", function.symbol);
    json.field("name", function.name);
    json.field("line", function.first_line);
    json.field("end_line", function.last_line);
    json.field("calls", function.calls);
  });
}

void write_version(JsonWriter& json, const SourceFile& file) {
  json.field("md5", file.md5);
  json.array("excerpt", [&] {
    for (const auto& line : file.excerpt) {
      json.array([&] {
        json.value(line.first);
        json.value(line.second);
      });
    }
  });
  if (!file.constant_sites.empty()) write_field_list(json, "constant_sites", file.constant_sites);
  if (file.has_counts) write_counts(json, file);
}

void write_source_file(JsonWriter& json, const SourceFile& file, const ReportVerdict& verdict) {
  json.field("file", file.path);
  const auto totals = verdict.files.find(file.path);
  write_totals(json, totals == verdict.files.end() ? Totals() : totals->second, {});
  write_version(json, file);
  if (file.other_versions.empty()) return;
  json.objects("other_versions", file.other_versions,
               [&](const SourceFile& version) { write_version(json, version); });
}

void write_build(JsonWriter& json, const Build& build) {
  json.field("compiler", build.compiler);
  json.field("target", build.target);
  json.field("language", build.language);
  json.field("flags", build.flags);
  json.field("lean", build.lean);
  json.field("as_optimised", build.as_optimised);
  json.field("main_files", build.main_files);
}

}  // namespace

void write_vector(JsonWriter& json, const Vector& vector) {
  json.object([&] {
    json.field("values", vector.values);
    json.field("result", vector.result);
    json.field_unless_empty("tests", vector.tests);
  });
}

void write_json(const LongText& text, const Report& report, const ReportVerdict& verdict,
                const JsonHooks& hooks) {
  JsonWriter json(text);
  json.object([&] {
    json.field("format_version", kJsonFormatVersion);
    json.field("generator", "gcov-mcdc " MCDC_VERSION);
    write_totals(json, verdict.totals, hooks.total);
    json.array("decisions", [&] {
      json.elements_in_parallel(report.decisions.size(), [&](JsonWriter& own, std::size_t index) {
        own.object([&] {
          write_decision(own, report.decisions[index], verdict.decisions[index], index, hooks);
        });
      });
    });
    json.objects("unmeasured", report.unmeasured,
                 [&](const Unmeasured& entry) { write_unmeasured(json, entry); });
    json.objects("files", report.files,
                 [&](const SourceFile& file) { write_source_file(json, file, verdict); });
    json.objects("builds", report.builds, [&](const Build& build) { write_build(json, build); });
    write_review(json, report.review);
    if (hooks.document) hooks.document(json);
  });
  json.finish();
}

}  // namespace mcdc
