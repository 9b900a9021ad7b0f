// The stored form of the notes: the format version, the fields in order, and a checksum.
// Numbers are LEB128, signed ones zigzagged; a string or list is its size and then its items.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "notes/hash.h"
#include "notes/notes.h"

namespace mcdc::notes {

class Writer {
 public:
  void operator()(const auto&... values) { (write(values), ...); }
  std::string take() { return std::move(bytes_); }

 private:
  void write_number(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
  }
  void write(const std::string& text) {
    write_number(text.size());
    bytes_ += text;
  }
  template <class Item>
  void write(const std::vector<Item>& items) {
    write_number(items.size());
    for (const Item& item : items) write(item);
  }
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_class_v<Value>) {
      Value::fields(value, *this);
    } else if constexpr (std::is_signed_v<Value>) {
      write_number(static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? ~std::uint64_t{0} : 0));
    } else {
      write_number(static_cast<std::uint64_t>(value));
    }
  }

  std::string bytes_;
};

// Stays within its input. It does not check indices or enumerations: its caller must.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (read(values), ...); }
  bool read_whole() const { return !failed_ && rest_.empty(); }

 private:
  std::uint64_t fail() {
    failed_ = true;
    rest_ = {};
    return 0;
  }
  std::uint64_t read_number() {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
    return fail();
  }
  std::size_t read_size() {
    const std::uint64_t size = read_number();
    return size <= rest_.size() ? size : fail();
  }
  void read(std::string& text) {
    const std::size_t size = read_size();
    text = rest_.substr(0, size);
    rest_.remove_prefix(size);
  }
  template <class Item>
  void read(std::vector<Item>& items) {
    items.resize(read_size());
    for (Item& item : items) read(item);
  }
  template <class Value>
  void read(Value& value) {
    if constexpr (std::is_class_v<Value>) {
      Value::fields(value, *this);
    } else if constexpr (std::is_signed_v<Value>) {
      const std::uint64_t number = read_number();
      value = static_cast<Value>(number >> 1 ^ (0 - (number & 1)));
    } else {
      value = static_cast<Value>(read_number());
    }
  }

  std::string_view rest_;
  bool failed_ = false;
};

inline constexpr std::size_t kChecksumBytes = 4;

inline std::string encode(const Unit& unit) {
  Writer writer;
  writer(kFormatVersion, unit, unit.joint_slots);
  std::string encoded = writer.take();
  const std::uint64_t hash = mix(0, encoded);
  for (std::size_t byte = 0; byte < kChecksumBytes; ++byte) {
    encoded += static_cast<char>(hash >> (8 * byte));
  }
  return encoded;
}

// The checksum that `encoded` ends with.
inline std::uint32_t checksum(std::string_view encoded) {
  std::uint32_t stored = 0;
  for (std::size_t byte = 1; byte <= kChecksumBytes && byte <= encoded.size(); ++byte) {
    stored = stored << 8 | static_cast<unsigned char>(encoded[encoded.size() - byte]);
  }
  return stored;
}

inline std::uint32_t format_version(std::string_view encoded) {
  std::uint32_t version = 0;
  Reader{encoded}(version);
  return version;
}

// What the .gcda of a unit with these notes has.
inline std::uint32_t data_checksum(const Unit& unit, std::string_view encoded) {
  return unit.joint_slots.meanings.empty() ? checksum(encoded) : unit.joint_slots.checksum;
}

// All but the checksum. Nothing if the notes are damaged or of an unknown version.
inline std::optional<std::string_view> checked_body(std::string_view encoded) {
  const std::uint32_t version = format_version(encoded);
  if (encoded.size() < kChecksumBytes || version == 0 || version > kFormatVersion) return {};
  const std::string_view body = encoded.substr(0, encoded.size() - kChecksumBytes);
  if (static_cast<std::uint32_t>(mix(0, body)) != checksum(encoded)) return {};
  return body;
}

inline std::optional<Unit> decode(std::string_view encoded) {
  const std::optional<std::string_view> body = checked_body(encoded);
  if (!body) return {};
  std::uint32_t version = 0;
  Unit unit;
  Reader reader(*body);
  reader(version, unit);
  if (version >= 2) reader(unit.joint_slots);
  if (!reader.read_whole()) return {};
  return unit;
}

}  // namespace mcdc::notes
