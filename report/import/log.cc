#include "import/log.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace mcdc {
namespace {

//   @MCDC1:D03:2am01:8134481c
//        | | | |     CRC-32 of the dump's frames so far, each from its '@' to its last ':'
//        | | | bytes: two hex digits for one, or a letter from g to z for 1 to 20 zeros
//        | | number within the dump, modulo 256
//        | kind
//        format
constexpr std::string_view kMarker = "@MCDC";
constexpr std::string_view kFormat = "1";
constexpr std::size_t kNumberDigits = 2;
constexpr std::size_t kCrcDigits = 8;

enum class FrameKind : char {
  begin = 'B',
  begin_again = 'A',  // without a reset since the last dump
  test = 'T',
  file = 'F',
  data = 'D',
  end = 'E',
};

struct Frame {
  FrameKind kind = FrameKind::end;
  std::uint32_t number = 0;
  std::string bytes;
  std::string_view checked;
  std::uint32_t crc = 0;
};

bool take(std::string_view& text, std::string_view expected) {
  if (!text.starts_with(expected)) return false;
  text.remove_prefix(expected.size());
  return true;
}

bool take_hex(std::string_view& text, std::size_t digits, std::uint32_t& value) {
  if (text.size() < digits) return false;
  const char* const end = text.data() + digits;
  if (std::from_chars(text.data(), end, value, 16).ptr != end) return false;
  text.remove_prefix(digits);
  return true;
}

std::string take_bytes(std::string_view& text) {
  std::string bytes;
  for (std::uint32_t byte = 0;;) {
    if (take_hex(text, 2, byte)) {
      bytes += static_cast<char>(byte);
    } else if (!text.empty() && text.front() >= 'g' && text.front() <= 'z') {
      bytes.append(static_cast<std::size_t>(text.front() - 'f'), '\0');
      text.remove_prefix(1);
    } else {
      return bytes;
    }
  }
}

// The frame that `text` starts with, if it has the form of one.
std::optional<Frame> parse_frame(const std::string_view text) {
  std::string_view rest = text;
  Frame frame;
  if (!take(rest, kMarker) || !take(rest, kFormat) || !take(rest, ":") || rest.empty()) return {};
  frame.kind = static_cast<FrameKind>(rest.front());
  rest.remove_prefix(1);
  if (!take_hex(rest, kNumberDigits, frame.number) || !take(rest, ":")) return {};
  frame.bytes = take_bytes(rest);
  if (!take(rest, ":")) return {};
  frame.checked = text.substr(0, text.size() - rest.size());
  if (!take_hex(rest, kCrcDigits, frame.crc)) return {};
  return frame;
}

// The digits after the marker that `text` starts with; none if it is only talk of "@MCDC".
std::string_view format_of(std::string_view text) {
  text.remove_prefix(kMarker.size());
  const std::size_t end = text.find_first_not_of("0123456789");
  return end == std::string_view::npos || text[end] == ':' ? text.substr(0, end) : "";
}

class DumpAssembler {
 public:
  void add(const Frame& frame, std::size_t line) {
    if (frame.kind == FrameKind::begin || frame.kind == FrameKind::begin_again) {
      begin(frame.kind, line);
    } else if (state_ == State::between_dumps) {
      refuse(line, "the beginning of this dump is missing");
    }
    if (state_ == State::in_dump && verify(frame, line)) append(frame, line);
    if (frame.kind == FrameKind::end) state_ = State::between_dumps;
  }

  // Gives one cause for a dump, and passes over the rest of it.
  void refuse(std::size_t line, std::string cause) {
    if (state_ == State::between_dumps) same_run_ = false;
    if (state_ != State::in_refused_dump) log_.refused.push_back({line, std::move(cause)});
    state_ = State::in_refused_dump;
  }

  Log finish() {
    refuse_unfinished();
    return std::move(log_);
  }

 private:
  enum class State { between_dumps, in_dump, in_refused_dump };

  void refuse_unfinished() {
    if (state_ != State::in_dump) return;
    refuse(last_line_, fmt::format("the dump that began on line {} is cut short", dump_.line));
  }

  void begin(FrameKind kind, std::size_t line) {
    refuse_unfinished();
    same_run_ = same_run_ && kind == FrameKind::begin_again;
    state_ = State::in_dump;
    dump_ = {};
    dump_.line = line;
    crc_.reset();
    next_number_ = 0;
  }

  bool verify(const Frame& frame, std::size_t line) {
    crc_.process_bytes(frame.checked.data(), frame.checked.size());
    if (frame.number != next_number_) {
      refuse(line, fmt::format("expected frame {:02x} of the dump, not {:02x}: a line is missing, "
                               "repeated or damaged",
                               next_number_, frame.number));
    } else if (frame.crc != crc_.checksum()) {
      refuse(line, "this line of the dump is damaged: its checksum is wrong");
    }
    ++next_number_;
    last_line_ = line;
    return state_ == State::in_dump;
  }

  void append(const Frame& frame, std::size_t line) {
    std::vector<DumpedUnit>& units = dump_.units;
    if (frame.kind == FrameKind::test) {
      dump_.test += frame.bytes;
    } else if (frame.kind == FrameKind::file) {
      if (units.empty() || !units.back().data.empty()) units.emplace_back().line = line;
      units.back().data_file += frame.bytes;
    } else if (frame.kind == FrameKind::data && !units.empty()) {
      units.back().data += frame.bytes;
    } else if (frame.kind == FrameKind::end) {
      end();
    } else if (line != dump_.line || !frame.bytes.empty()) {
      refuse(line, "this kind of frame does not belong here");
    }
  }

  void end() {
    if (dump_.units.empty()) {
      refuse(dump_.line,
             "the dump holds no data; compile the code under test with --coverage "
             "-fprofile-info-section, and put the lines of mcdc.ld in the linker script");
      return;
    }
    if (same_run_) log_.dumps.back().counted_again = true;
    log_.dumps.push_back(std::move(dump_));
    same_run_ = true;
  }

  Log log_;
  State state_ = State::between_dumps;
  bool same_run_ = false;  // the target has not been reset since the last whole dump
  Dump dump_;
  boost::crc_32_type crc_;
  std::uint8_t next_number_ = 0;
  std::size_t last_line_ = 0;
};

}  // namespace

Log parse_log(std::string text) {
  // Frames are ASCII. Zero bytes are line noise, or the other half of UTF-16.
  std::erase(text, '\0');
  DumpAssembler assembler;
  std::size_t line = 1;
  std::string_view rest = text;
  for (std::size_t at = 0; (at = rest.find(kMarker)) != std::string_view::npos;
       rest.remove_prefix(kMarker.size())) {
    line += static_cast<std::size_t>(std::count(rest.begin(), rest.begin() + at, '\n'));
    rest.remove_prefix(at);
    const std::string_view format = format_of(rest);
    if (const std::optional<Frame> frame = parse_frame(rest)) {
      assembler.add(*frame, line);
    } else if (format == kFormat) {
      assembler.refuse(line, "this line of the dump is damaged or cut short");
    } else if (!format.empty()) {
      assembler.refuse(line, "this line of the dump is damaged, or needs a newer gcov-mcdc");
    }
  }
  return assembler.finish();
}

}  // namespace mcdc
