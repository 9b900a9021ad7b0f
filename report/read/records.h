// The words, strings and records that .gcno and .gcda files are made of.
#pragma once

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "read/gcov_files.h"

namespace mcdc {

// Reading past the end gives zeros and sets `overran`.
class WordReader {
 public:
  WordReader(std::string_view bytes, bool big_endian) : rest_(bytes), big_endian_(big_endian) {}

  bool at_end() const { return rest_.empty(); }
  bool overran() const { return overran_; }
  std::string_view rest() const { return rest_; }

  std::string_view bytes(std::size_t count) {
    if (count > rest_.size()) {
      overran_ = true;
      rest_ = {};
      return {};
    }
    const std::string_view taken(rest_.data(), count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint32_t word() {
    const std::string_view taken = bytes(kWordBytes);
    if (taken.empty()) return 0;
    const auto* const stored = reinterpret_cast<const unsigned char*>(taken.data());
    return big_endian_ ? boost::endian::load_big_u32(stored)
                       : boost::endian::load_little_u32(stored);
  }

  std::uint64_t counter() {
    const std::uint64_t low = word();
    return low | std::uint64_t{word()} << 32;
  }

  std::string_view string() {
    const std::string_view terminated = bytes(word());
    return terminated.substr(0, terminated.find('\0'));
  }

  WordReader part(std::size_t count) { return {bytes(count), big_endian_}; }

 private:
  std::string_view rest_;
  bool big_endian_;
  bool overran_ = false;
};

class WordWriter {
 public:
  explicit WordWriter(bool big_endian) : big_endian_(big_endian) {}

  std::size_t size() const { return size_; }
  void cut_to(std::size_t size) { size_ = size; }

  void write(std::initializer_list<std::uint32_t> words) {
    for (const std::uint32_t word : words) store(word, extend(kWordBytes));
  }

  void write_bytes(std::string_view bytes) { bytes.copy(extend(bytes.size()), bytes.size()); }

  void write_string(std::string_view text) {
    write({static_cast<std::uint32_t>(text.size() + 1)});
    write_bytes(text);
    *extend(1) = '\0';
  }

  void write_record(std::uint32_t tag, const auto& write_body) {
    write({tag, 0});
    const std::size_t body = size_;
    write_body();
    store(static_cast<std::uint32_t>(size_ - body), &bytes_[body - kWordBytes]);
  }

  std::string take() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

  void reserve(std::size_t size) { bytes_.reserve(size); }

 private:
  // Appending to a string word by word would take most of the time.
  char* extend(std::size_t count) {
    constexpr std::size_t kStep = 4096;
    size_ += count;
    if (size_ > bytes_.size()) bytes_.resize(size_ + kStep);
    return &bytes_[size_ - count];
  }

  void store(std::uint32_t word, char* place) const {
    (big_endian_ ? boost::endian::store_big_u32 : boost::endian::store_little_u32)(
        reinterpret_cast<unsigned char*>(place), word);
  }

  bool big_endian_;
  std::string bytes_;
  std::size_t size_ = 0;
};

struct FunctionRecord {
  std::uint32_t ident = 0;
  std::uint32_t line_checksum = 0;
  std::uint32_t cfg_checksum = 0;
  std::string_view symbol;
  bool artificial = false;
  std::string_view source;
  std::uint32_t first_line = 0;
};

inline FunctionRecord read_function_record(WordReader& record) {
  return {record.word(),      record.word(),   record.word(), record.string(),
          record.word() != 0, record.string(), record.word()};
}

inline constexpr std::uint32_t kLinesTag = 0x01450000;

// What follows the block's number. A zero comes before the name of the source that the next lines
// are in, or before no name.
void read_lines_record(WordReader record, const auto& enter_source, const auto& take_line) {
  while (!record.at_end()) {
    if (const std::uint32_t line = record.word(); line != 0) {
      take_line(line);
    } else if (const std::string_view source = record.string(); !source.empty()) {
      enter_source(source);
    }
  }
}

inline constexpr std::size_t kHeaderBytes = 4 * kWordBytes;

// Nothing unless `bytes` start with a whole header that has this magic number.
std::optional<GcovHeader> parse_header(std::string_view bytes, std::uint32_t magic);

}  // namespace mcdc
