// Writing JSON without exposing the library's headers.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "support/long_text.h"

namespace mcdc {

//   json.object([&] {
//     json.field("name", name);
//     json.field("lines", lines);  // a list of plain values
//     json.objects("items", items, [&](const Item& item) { ... });
//   });
class JsonWriter {
 public:
  JsonWriter();
  // Passes the document on as it grows.
  explicit JsonWriter(const LongText& text);
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  void key(std::string_view name);
  void null();

  // Text must be UTF-8.
  template <class Value>
  void value(const Value& item) {
    if constexpr (std::is_same_v<Value, bool>) {
      boolean(item);
    } else if constexpr (std::unsigned_integral<Value>) {
      number(static_cast<std::uint64_t>(item));
    } else if constexpr (std::integral<Value>) {
      number(static_cast<std::int64_t>(item));
    } else if constexpr (std::floating_point<Value>) {
      number(static_cast<double>(item));
    } else if constexpr (std::convertible_to<const Value&, std::string_view>) {
      text(item);
    } else {
      array([&] {
        for (const auto& element : item) value(element);
      });
    }
  }
  void field(std::string_view name, const auto& item) {
    key(name);
    value(item);
  }
  void field_unless_empty(std::string_view name, const auto& items) {
    if (!items.empty()) field(name, items);
  }

  void object(const auto& write_fields) {
    begin_object();
    write_fields();
    end_object();
  }
  void object(std::string_view name, const auto& write_fields) {
    key(name);
    object(write_fields);
  }
  void array(const auto& write_items) {
    begin_array();
    write_items();
    end_array();
  }
  void array(std::string_view name, const auto& write_items) {
    key(name);
    array(write_items);
  }

  void objects(std::string_view name, const auto& items, const auto& write_fields) {
    array(name, [&] {
      for (const auto& item : items) object([&] { write_fields(item); });
    });
  }

  // In an array of a long text: the elements for `count` items, which several threads write at
  // once, each with a writer of its own. An item may have any number.
  void elements_in_parallel(std::size_t count,
                            const std::function<void(JsonWriter&, std::size_t)>& write_item);

  // Adds a final newline, and passes on what is left.
  void finish();
  // The finished document of a writer without a long text.
  std::string take();

 private:
  struct State;

  void boolean(bool item);
  void number(std::uint64_t item);
  void number(std::int64_t item);
  void number(double item);
  void text(std::string_view item);
  void begin_object();
  void end_object();
  void begin_array();
  void end_array();

  std::unique_ptr<State> state_;
};

}  // namespace mcdc
