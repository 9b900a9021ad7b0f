#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "model/error.h"
#include "notes/utf8.h"
#include "read/gcov_files.h"
#include "read/records.h"
#include "support/files.h"

namespace mcdc {
namespace {

constexpr std::uint32_t kConditionsTag = 0x01470000;
constexpr std::uint32_t kGcc14Version = 0x42340000;  // "B4"

class GcnoParser {
 public:
  GcnoParser(const std::string& path, bool with_decisions) : with_decisions_(with_decisions) {
    gcno_.path = path;
  }

  Gcno parse(std::string_view bytes) {
    const std::optional<GcovHeader> header = parse_header(bytes, kGcnoMagic);
    if (!header) refuse("is cut short or is no notes file of GCC");
    gcno_.header = *header;
    // Older compilers lay their records out otherwise, and cannot load the plugin.
    const bool old = header->version < kGcc14Version;
    WordReader words(bytes.substr(kHeaderBytes), header->big_endian);
    gcno_.directory = to_utf8(words.string());
    words.word();  // whether it marks unexecuted blocks
    while (!words.at_end()) {
      const std::uint32_t tag = words.word();
      if (tag == 0) continue;
      read_record(tag, words.part(words.word()), words);
    }
    if (old && (words.overran() || damaged_)) {
      refuse("does not come from GCC 14 or later, which the plugin needs");
    }
    const bool lost_notes = !old && header->checksum != 0 && gcno_.encoded_notes.empty();
    if (words.overran() || damaged_ || lost_notes) refuse("is cut short or damaged");
    return std::move(gcno_);
  }

 private:
  [[noreturn]] void refuse(std::string_view problem) const {
    throw Error(ExitStatus::bad_input,
                fmt::format("{} {}; compile its source again, or delete it", gcno_.path, problem));
  }

  void read_record(std::uint32_t tag, WordReader record, const WordReader& file) {
    if (file.overran()) return;
    if (tag == kFunctionTag) {
      read_function(record);
    } else if (tag == notes::kRecordTag) {
      gcno_.encoded_notes = record.rest();
    } else if (with_decisions_ && tag == kLinesTag) {
      const std::uint32_t block = record.word();
      block_lines_.push_back({block, record});
    } else if (with_decisions_ && tag == kConditionsTag && !gcno_.functions.empty()) {
      read_decisions(record, gcno_.functions.back().decisions);
    }
    damaged_ = damaged_ || record.overran();
  }

  std::uint32_t source_index(std::string_view name) {
    const auto [found, added] =
        source_indices_.try_emplace(name, static_cast<std::uint32_t>(gcno_.sources.size()));
    if (added) gcno_.sources.push_back(to_utf8(name));
    return found->second;
  }

  void read_function(WordReader& record) {
    const FunctionRecord read = read_function_record(record);
    gcno_.functions.push_back({read.ident,
                               read.line_checksum,
                               read.cfg_checksum,
                               with_decisions_ ? to_utf8(read.symbol) : "",
                               read.artificial,
                               {}});
    source_index(read.source);
    block_lines_.clear();
  }

  std::vector<Gcno::Line> last_lines(const WordReader& record) {
    std::vector<Gcno::Line> lines;
    read_lines_record(
        record,
        [&](std::string_view source) {
          lines.push_back({source_index(source), 0});
        },
        [&](std::uint32_t number) {
          if (!lines.empty()) lines.back().number = std::max(lines.back().number, number);
        });
    return lines;
  }

  void read_decisions(WordReader& record, std::vector<Gcno::Decision>& decisions) {
    decisions.clear();
    while (!record.at_end()) decisions.push_back({record.word(), record.word(), {}});
    const auto by_block = [](const auto& left, const auto& right) {
      return left.block < right.block;
    };
    std::stable_sort(decisions.begin(), decisions.end(), by_block);
    for (const BlockLines& lines : block_lines_) {
      const auto found = std::lower_bound(decisions.begin(), decisions.end(), lines, by_block);
      if (found != decisions.end() && found->block == lines.block) {
        found->lines = last_lines(lines.record);
      }
    }
    block_lines_.clear();
  }

  struct BlockLines {
    std::uint32_t block;
    WordReader record;
  };

  bool with_decisions_;
  bool damaged_ = false;
  Gcno gcno_;
  std::unordered_map<std::string_view, std::uint32_t> source_indices_;
  std::vector<BlockLines> block_lines_;  // of the current function
};

}  // namespace

Gcno parse_gcno(std::string_view bytes, const std::string& path, bool with_decisions) {
  return GcnoParser(path, with_decisions).parse(bytes);
}

std::optional<Gcno> peek_notes(const std::string& path) {
  const FileSlices file(path);
  const std::optional<GcovHeader> header = parse_header(file.read(0, kHeaderBytes), kGcnoMagic);
  if (!header || header->checksum == 0) return {};
  std::string tail = file.read_from(header->checksum);
  WordReader words(tail, header->big_endian);
  const std::uint32_t tag = words.word();
  const std::uint32_t length = words.word();
  if (tag != notes::kRecordTag || length == 0 || length != words.rest().size()) return {};
  return Gcno{path, *header, {}, {}, {}, std::move(tail.erase(0, tail.size() - length))};
}

}  // namespace mcdc
