// The words, strings and records that .gcno and .gcda files are made of.
#pragma once

#include <cstdint>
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
    const auto byte = [&](std::size_t at) -> std::uint32_t {
      return static_cast<unsigned char>(taken[at]);
    };
    return big_endian_ ? byte(0) << 24 | byte(1) << 16 | byte(2) << 8 | byte(3)
                       : byte(3) << 24 | byte(2) << 16 | byte(1) << 8 | byte(0);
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
