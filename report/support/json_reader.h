// Reading JSON without exposing the library's headers. Whatever is missing or of the wrong type
// throws Error(bad_input), which names the file and the field.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mcdc {

class JsonDocument;

// Valid while its document lives.
class JsonValue {
 public:
  JsonValue operator[](std::string_view key) const;
  std::optional<JsonValue> find(std::string_view key) const;
  std::vector<JsonValue> items() const;
  // The items of a list that may be left out.
  std::vector<JsonValue> items(std::string_view key) const;

  bool is_null() const;
  bool boolean() const;
  std::string_view view() const;
  std::string text() const { return std::string(view()); }
  std::vector<std::string> texts() const;
  std::int64_t integer() const;
  std::uint64_t count(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
  std::uint32_t count32() const {
    return static_cast<std::uint32_t>(count(std::numeric_limits<std::uint32_t>::max()));
  }

  // `problem` follows the field's name, as in "is not a known kind".
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  friend class JsonDocument;
  struct Access;
  JsonValue() = default;

  const JsonDocument* document_ = nullptr;
  std::string_view key_;
  std::array<std::size_t, 2> element_{};  // the library's handle
};

// As read_file, but refuses at once a file that is too large to be parsed.
std::string read_json_file(const std::string& path);

class JsonDocument {
 public:
  // `name` is what messages call it. A byte-order mark is skipped. Parsed JSON takes four times the
  // memory of its text, so the items of the root's field `long_list` are parsed only as visited.
  JsonDocument(std::string text, std::string name, std::string long_list = {});
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument();

  JsonValue root() const;
  // Each value is valid during its visit.
  void visit_long_list(const std::function<void(const JsonValue&)>& visit) const;
  const std::string& name() const { return name_; }

 private:
  struct State;

  std::string name_;
  std::string long_list_;
  std::unique_ptr<State> state_;
};

}  // namespace mcdc
