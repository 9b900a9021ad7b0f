#include "support/json_reader.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <bit>
#include <filesystem>

#include "model/error.h"
#include "support/files.h"
#include "support/words.h"

namespace mcdc {

namespace dom = simdjson::dom;

namespace {

// `text` is followed by the library's padding.
dom::element parse(dom::parser& parser, dom::document& document, std::string_view text,
                   const std::string& name) {
  const simdjson::error_code failure =
      parser.parse_into_document(document, text.data(), text.size(), false).error();
  if (failure == simdjson::DEPTH_ERROR) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{} is nested more than {} deep, the most that a JSON file may be",
                            name, simdjson::DEFAULT_MAX_DEPTH));
  }
  if (failure != simdjson::SUCCESS) {
    throw Error(ExitStatus::bad_input, fmt::format("{} is cut short or is not JSON: {}", name,
                                                   simdjson::error_message(failure)));
  }
  return document.root();
}

// The texts of a list's items. None if anything is amiss: parsing the whole will say what.
std::vector<std::string_view> skim_list(std::string_view text, std::string_view key) try {
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document =
      parser.iterate(text, text.size() + simdjson::SIMDJSON_PADDING);
  std::vector<std::string_view> items;
  for (simdjson::ondemand::object item : document[key].get_array())
    items.push_back(item.raw_json());
  return items;
} catch (const simdjson::simdjson_error&) {
  return {};
}

// Returns the text without the padding.
std::string_view pad(std::string& text) {
  const std::size_t size = text.size();
  return std::string_view(text.append(simdjson::SIMDJSON_PADDING, ' ')).substr(0, size);
}

}  // namespace

std::string read_json_file(const std::string& path) {
  std::error_code unreadable;
  if (std::filesystem::file_size(path, unreadable) > simdjson::SIMDJSON_MAXSIZE_BYTES &&
      !unreadable) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{} is over 4 GB, the most that a JSON file may have", path));
  }
  return read_file(path);
}

struct JsonValue::Access {
  static JsonValue wrap(const JsonDocument* document, std::string_view key, dom::element element) {
    JsonValue value;
    value.document_ = document;
    value.key_ = key;
    value.element_ = std::bit_cast<decltype(value.element_)>(element);
    return value;
  }

  static dom::element element(const JsonValue& value) {
    return std::bit_cast<dom::element>(value.element_);
  }

  template <class Type>
  static Type get(const JsonValue& value, std::string_view otherwise) {
    Type result{};
    if (element(value).get(result) != simdjson::SUCCESS) value.fail(otherwise);
    return result;
  }
};

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  const auto object = Access::get<dom::object>(*this, "is not an object");
  for (auto field = object.begin(); field != object.end(); ++field) {
    if (field.key_equals(key)) return Access::wrap(document_, field.key(), field.value());
  }
  return {};
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const std::optional<JsonValue> found = find(key);
  if (!found) fail(fmt::format("has no field `{}`", key));
  return *found;
}

std::vector<JsonValue> JsonValue::items() const {
  const auto array = Access::get<dom::array>(*this, "is not a list");
  std::vector<JsonValue> found;
  found.reserve(array.size());
  for (const dom::element item : array) found.push_back(Access::wrap(document_, key_, item));
  return found;
}

std::vector<JsonValue> JsonValue::items(std::string_view key) const {
  const std::optional<JsonValue> list = find(key);
  return list ? list->items() : std::vector<JsonValue>();
}

std::vector<std::string> JsonValue::texts() const {
  std::vector<std::string> found;
  for (const JsonValue& item : items()) found.push_back(item.text());
  return found;
}

bool JsonValue::is_null() const { return Access::element(*this).is_null(); }

bool JsonValue::boolean() const { return Access::get<bool>(*this, "is not true or false"); }

std::string_view JsonValue::view() const {
  return Access::get<std::string_view>(*this, "is not text");
}

std::int64_t JsonValue::integer() const {
  return Access::get<std::int64_t>(*this, "is not a whole number");
}

std::uint64_t JsonValue::count(std::uint64_t most) const {
  const auto number = Access::get<std::uint64_t>(*this, "is not a count");
  if (number > most) fail("is too large");
  return number;
}

void JsonValue::fail(std::string_view problem) const {
  const std::string what = key_.empty() ? "the document" : fmt::format("`{}`", key_);
  throw Error(ExitStatus::bad_input, fmt::format("{}: {} {}", document_->name(), what, problem));
}

struct JsonDocument::State {
  std::string text;
  std::vector<std::string_view> skimmed;  // in `text`
  dom::document document;                 // without those
};

JsonDocument::JsonDocument(std::string text, std::string name, std::string long_list)
    : name_(std::move(name)), long_list_(std::move(long_list)), state_(std::make_unique<State>()) {
  state_->text = std::move(text);
  std::string_view rest = without_byte_order_mark(pad(state_->text));
  if (!long_list_.empty()) state_->skimmed = skim_list(rest, long_list_);
  std::string joined;
  if (const auto& items = state_->skimmed; !items.empty()) {
    joined.append(rest.begin(), items.front().begin()).append(items.back().end(), rest.end());
    rest = pad(joined);
  }
  dom::parser parser;
  parse(parser, state_->document, rest, name_);
}

void JsonDocument::visit_long_list(const std::function<void(const JsonValue&)>& visit) const {
  dom::parser parser;
  dom::document item;
  for (const std::string_view text : state_->skimmed) {
    visit(JsonValue::Access::wrap(this, long_list_, parse(parser, item, text, name_)));
  }
  for (const JsonValue& parsed : root()[long_list_].items()) visit(parsed);
}

JsonDocument::~JsonDocument() = default;

JsonValue JsonDocument::root() const {
  return JsonValue::Access::wrap(this, "", state_->document.root());
}

}  // namespace mcdc
