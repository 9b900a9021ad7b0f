#include "read/saved_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "criteria/masking.h"
#include "model/error.h"
#include "model/json_names.h"
#include "model/review_json.h"
#include "read/paths.h"
#include "read/unite.h"
#include "read/validate.h"
#include "support/json_reader.h"

namespace mcdc {
namespace {

// Reads a record of the notes from the list of its fields.
void read_field_list(const JsonValue& json, std::string& text) { text = json.view(); }

void read_field_list(const JsonValue& json, std::uint64_t& bits) {
  const std::string_view hex = json.view();
  const char* const end = hex.data() + hex.size();
  const std::from_chars_result read = std::from_chars(hex.data(), end, bits, 16);
  if (read.ec != std::errc() || read.ptr != end) json.fail("is not a hexadecimal number");
}

template <class Value>
void read_field_list(const JsonValue& json, Value& value) {
  if constexpr (requires { value.emplace_back(); }) {
    for (const JsonValue& item : json.items()) read_field_list(item, value.emplace_back());
  } else if constexpr (std::is_class_v<Value>) {
    const std::vector<JsonValue> items = json.items();
    const auto read_fields = [&](auto&... fields) {
      if (items.size() != sizeof...(fields)) json.fail("has a record of the wrong length");
      std::size_t next = 0;
      (read_field_list(items[next++], fields), ...);
    };
    Value::fields(value, read_fields);
  } else if constexpr (std::is_same_v<Value, bool>) {
    value = json.boolean();
  } else {
    value = static_cast<Value>(json.integer());
    if (static_cast<std::int64_t>(value) != json.integer()) json.fail("has a number out of range");
  }
}

bool saved_flag(const JsonValue& object, std::string_view key) {
  const std::optional<JsonValue> value = object.find(key);
  return value && value->boolean();
}

std::vector<std::string> saved_texts(const JsonValue& object, std::string_view key) {
  const std::optional<JsonValue> value = object.find(key);
  return value ? value->texts() : std::vector<std::string>();
}

Range saved_range(const JsonValue& json) {
  const Range range{{json["line"].count32(), json["column"].count32()},
                    {json["end_line"].count32(), json["end_column"].count32()}};
  if (!is_sound(range)) json.fail("has a range that ends before it begins");
  return range;
}

Condition saved_condition(const JsonValue& json) {
  Condition condition{json["text"].text(),
                      json["from_source"].boolean(),
                      saved_range(json),
                      {},
                      json["operand"].count32()};
  if (const std::optional<JsonValue> macro = json.find("macro")) {
    condition.macro = {(*macro)["name"].text(), (*macro)["file"].text(),
                       (*macro)["line"].count32()};
  }
  return condition;
}

void read_measurements(const JsonValue& json, const Diagram& diagram, Instance& instance) {
  for (const JsonValue& item : json["vectors"].items()) {
    Vector vector{item["values"].text(), item["result"].boolean(), saved_texts(item, "tests")};
    if (evaluate(diagram, vector.values) != vector.result) {
      item.fail(fmt::format("has `{}`, which does not fit its decision", vector.values));
    }
    sort_unique(vector.tests);
    instance.vectors.push_back(std::move(vector));
  }
  sum_repeats(instance.vectors);
  instance.gcov_regroups = saved_flag(json, "gcov_regroups");
  for (const JsonValue& item : json.items("gcov_conditions")) {
    instance.gcov.push_back({item["index"].count32(), item["inverted"].boolean(),
                             item["true"].boolean(), item["false"].boolean()});
  }
  if (!instance.gcov.empty() && instance.gcov.size() != diagram.size()) {
    json["gcov_conditions"].fail("does not fit its decision");
  }
}

SourceFile saved_version(const JsonValue& json, const std::string& path) {
  SourceFile file;
  file.path = path;
  file.md5 = json["md5"].view();
  for (const JsonValue& item : json["excerpt"].items()) {
    notes::SourceLine line;
    read_field_list(item, line);
    file.excerpt.emplace_hint(file.excerpt.end(), line.number, std::move(line.text));
  }
  if (const auto sites = json.find("constant_sites")) read_field_list(*sites, file.constant_sites);
  sort_unique(file.constant_sites);
  file.has_counts = json.find("lines").has_value();
  if (!file.has_counts) return file;
  for (const JsonValue& item : json["lines"].items()) {
    LineCount line{item["line"].count32(), item["hits"].count(), {}};
    for (const JsonValue& taken : item.items("branches")) line.branches.push_back(taken.count());
    file.lines.push_back(std::move(line));
  }
  for (const JsonValue& item : json["functions"].items()) {
    file.functions.push_back({item["symbol"].text(), item["name"].text(), item["line"].count32(),
                              item["end_line"].count32(), item["calls"].count()});
  }
  sum_repeats(file.lines);
  sum_repeats(file.functions);
  return file;
}

Build saved_build(const JsonValue& json) {
  return {json["compiler"].text(),   json["target"].text(),  json["language"].text(),
          json["flags"].text(),      json["lean"].boolean(), json["as_optimised"].boolean(),
          json["main_files"].texts()};
}

class SavedReportReader {
 public:
  Contribution read(const JsonDocument& document) {
    const JsonValue root = document.root();
    for (const JsonValue& json : root["files"].items()) read_source_file(json);
    for (const JsonValue& json : root["builds"].items()) part_.builds.push_back(saved_build(json));
    document.visit_long_list([&](const JsonValue& json) { read_decision(json); });
    for (const JsonValue& json : root["unmeasured"].items()) read_unmeasured(json);
    return std::move(part_);
  }

 private:
  void read_source_file(const JsonValue& json) {
    const std::string path = json["file"].text();
    // Writers read the file of this name and name their own after it.
    if (path.empty() || path.starts_with('/') || path.starts_with("../") || path == ".." ||
        path != paths::normal(path) || path.find('\0') != std::string::npos) {
      json["file"].fail(fmt::format("is not a path under the root: {}", path));
    }
    md5s_[path] = part_.files.emplace_back(saved_version(json, path)).md5;
    for (const JsonValue& other : json.items("other_versions")) {
      part_.files.push_back(saved_version(other, path));
    }
  }

  void read_identity(const JsonValue& json, auto& entry) const {
    entry.file = json["file"].view();
    const auto md5 = md5s_.find(entry.file);
    if (md5 == md5s_.end()) json["file"].fail(fmt::format("is not in `files`: {}", entry.file));
    entry.range = saved_range(json);
    entry.function = json["function"].view();
    entry.text = json["text"].view();
    read_field_list(json["site"], entry.site);
    read_field_list(json["fingerprint"], entry.fingerprint);
    if (const std::optional<JsonValue> order = json.find("order")) entry.order = order->count32();
    entry.versions = saved_texts(json, "versions");
    if (entry.versions.empty()) entry.versions = {md5->second};
    sort_unique(entry.versions);
  }

  void read_decision(const JsonValue& json) {
    Decision& decision = part_.decisions.emplace_back();
    read_identity(json, decision);
    if (const std::optional<JsonValue> name = json.find("template"))
      decision.function = name->view();
    for (const JsonValue& item : json["conditions"].items()) {
      decision.conditions.push_back(saved_condition(item));
    }
    decision.constants = saved_texts(json, "constants");
    decision.as_optimised = saved_flag(json, "as_optimised");
    read_field_list(json["diagram"], decision.diagram);
    if (!is_sound(decision.diagram, decision.conditions)) {
      json["diagram"].fail("is not that of its conditions joined by &&, || and !");
    }
    const std::vector<JsonValue> instances = json["instances"].items();
    if (instances.empty()) json["instances"].fail("is empty");
    for (const JsonValue& item : instances) {
      Instance& instance = decision.instances.emplace_back();
      if (const std::optional<JsonValue> name = item.find("name")) instance.name = name->view();
      read_field_list(item["typed"], instance.typed);
      for (const TypedTests& typed : instance.typed) {
        if (!well_formed(typed, decision.diagram.size())) item["typed"].fail("is malformed");
      }
      read_measurements(instances.size() == 1 ? json : item, decision.diagram, instance);
    }
  }

  void read_unmeasured(const JsonValue& json) {
    Unmeasured& entry = part_.unmeasured.emplace_back();
    read_identity(json, entry);
    const auto* const kind =
        std::find(kUnmeasuredKindNames.begin(), kUnmeasuredKindNames.end(), json["kind"].view());
    if (kind == kUnmeasuredKindNames.end()) json["kind"].fail("is not a known kind");
    entry.kind = static_cast<notes::Unmeasured::Kind>(kind - kUnmeasuredKindNames.begin());
    entry.reason = json["reason"].view();
    read_field_list(json["operands"], entry.operands);
    entry.paths = json["paths"].count();
    entry.whole = json["whole"].boolean();
    if (!is_sound(entry.operands, entry.paths)) json.fail("has an entry of an impossible size");
  }

  Contribution part_;
  std::map<std::string, std::string> md5s_;
};

}  // namespace

Contribution read_saved_report(std::string text, const std::string& name, ProjectReview& review) {
  const JsonDocument document(std::move(text), name, "decisions");
  const JsonValue root = document.root();
  const std::optional<JsonValue> version = root.find("format_version");
  if (!version || !root.find("decisions")) root.fail("is not a report of gcov-mcdc");
  if (version->count() != kJsonFormatVersion) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{} has format version {}, and this gcov-mcdc reads version {}; use a "
                            "newer one",
                            document.name(), version->count(), kJsonFormatVersion));
  }
  Contribution measured = SavedReportReader().read(document);
  read_review(root, review);
  return measured;
}

}  // namespace mcdc
