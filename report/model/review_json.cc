#include "model/review_json.h"

#include <array>

namespace mcdc {
namespace {

void write_justification(JsonWriter& json, const Justification& entry) {
  json.field("origin", entry.origin);
  json.field("origin_line", entry.origin_line);
  json.field("file", entry.file);
  json.field("fingerprint", entry.fingerprint);
  json.field("text", entry.text);
  if (entry.beside) {
    json.object("comment", [&, range = *entry.beside] {
      json.field("md5", entry.md5);
      json.field("beside", std::array{range.begin.line, range.begin.column, range.end.line,
                                      range.end.column});
      json.field("follows", entry.follows);
    });
  } else {
    json.field("function", entry.function);
    json.field("occurrence", entry.occurrence);
    json.field("occurrences", entry.occurrences);
  }
  if (entry.operand) json.field("operand", *entry.operand);
  if (entry.value) json.field("value", *entry.value);
  if (entry.unmeasured_only) json.field("unmeasured", true);
  json.field("kind", entry.kind_name());
  json.field("reason", entry.reason);
  json.field("state", entry.state_name());
  if (entry.decision_line != 0) json.field("line", entry.decision_line);
  if (!entry.remark.empty()) json.field("remark", entry.remark);
}

void write_exclusion(JsonWriter& json, const Exclusion& exclusion) {
  json.field("file", exclusion.file);
  json.field("md5", exclusion.md5);
  json.field("first_line", exclusion.first_line);
  json.field("last_line", exclusion.last_line);
  json.field("marker", exclusion.marker);
  json.field("keeps_lines", exclusion.keeps_lines);
}

void write_excluded(JsonWriter& json, const Excluded& excluded) {
  json.field("file", excluded.file);
  json.field("line", excluded.position.line);
  json.field("column", excluded.position.column);
  json.field("text", excluded.text);
  json.field("marker", excluded.marker);
}

notes::Range read_beside(const JsonValue& value) {
  const std::vector<JsonValue> numbers = value.items();
  if (numbers.size() != 4) value.fail("is not a list of four numbers");
  return {{numbers[0].count32(), numbers[1].count32()},
          {numbers[2].count32(), numbers[3].count32()}};
}

Justification read_justification(const JsonValue& object) {
  Justification entry;
  entry.origin = object["origin"].text();
  entry.origin_line = object["origin_line"].count32();
  entry.file = object["file"].text();
  entry.fingerprint = object["fingerprint"].text();
  entry.text = object["text"].text();
  if (const std::optional<JsonValue> comment = object.find("comment")) {
    entry.md5 = (*comment)["md5"].text();
    entry.beside = read_beside((*comment)["beside"]);
    entry.follows = (*comment)["follows"].boolean();
  } else {
    entry.function = object["function"].text();
    entry.occurrence = object["occurrence"].count32();
    entry.occurrences = object["occurrences"].count32();
  }
  if (const auto operand = object.find("operand")) entry.operand = operand->count32();
  if (const auto value = object.find("value")) entry.value = value->boolean();
  if (const auto only = object.find("unmeasured")) entry.unmeasured_only = only->boolean();
  if (const auto line = object.find("line")) entry.decision_line = line->count32();
  const std::optional<Justification::Kind> kind = Justification::kind_named(object["kind"].view());
  if (!kind) object["kind"].fail("is not a known kind");
  entry.kind = *kind;
  entry.reason = object["reason"].text();
  if (entry.reason.empty()) object["reason"].fail("is empty");
  return entry;
}

}  // namespace

void write_review(JsonWriter& json, const Review& review) {
  if (review.justifications.empty()) return;
  json.objects("justifications", review.justifications,
               [&](const auto& item) { write_justification(json, item); });
}

void write_review(JsonWriter& json, const ProjectReview& review) {
  json.objects("justifications", review.justifications,
               [&](const auto& item) { write_justification(json, item); });
  json.objects("exclusions", review.exclusions,
               [&](const auto& item) { write_exclusion(json, item); });
  json.objects("excluded", review.excluded, [&](const auto& item) { write_excluded(json, item); });
}

// The review stage sorts the lists and drops repeats.
void read_review(const JsonValue& document, ProjectReview& review) {
  for (const JsonValue& object : document.items("justifications")) {
    review.justifications.push_back(read_justification(object));
  }
  for (const JsonValue& object : document.items("exclusions")) {
    review.exclusions.push_back({object["file"].text(), object["md5"].text(),
                                 object["first_line"].count32(), object["last_line"].count32(),
                                 object["marker"].text(), object["keeps_lines"].boolean()});
  }
  for (const JsonValue& object : document.items("excluded")) {
    review.excluded.push_back({object["file"].text(),
                               {object["line"].count32(), object["column"].count32()},
                               object["text"].text(),
                               object["marker"].text()});
  }
}

}  // namespace mcdc
