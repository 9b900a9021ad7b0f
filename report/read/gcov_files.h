// The records of GCC's .gcno and .gcda files (GCC 14 to 16, either byte order). Bad input throws
// Error(bad_input), which names the file and the remedy.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/notes.h"

namespace mcdc {

inline constexpr std::uint32_t kGcnoMagic = 0x67636e6f;  // "gcno"
inline constexpr std::uint32_t kGcdaMagic = 0x67636461;  // "gcda"
inline constexpr std::uint32_t kFunctionTag = 0x01000000;
inline constexpr std::uint32_t kArcCountersTag = 0x01a10000;
inline constexpr std::uint32_t kWordBytes = 4;
inline constexpr std::uint32_t kSummaryTag = 0xa1000000;

struct GcovHeader {
  bool big_endian = false;
  std::uint32_t version = 0;  // "B44*" for GCC 14.4
  std::uint32_t stamp = 0;    // of one compilation
  // In a .gcno, GCC leaves this 0 and the plugin puts there the offset of its record.
  std::uint32_t checksum = 0;

  std::string gcc_version() const;  // "14.4"
};

// Of a .gcno or a .gcda, from its first bytes alone. Nothing if it has none.
std::optional<GcovHeader> peek_header(const std::string& path);

struct Gcno {
  struct Line {
    std::uint32_t source = 0;  // index into `sources`
    std::uint32_t number = 0;
  };
  // One of gcov's decisions.
  struct Decision {
    std::uint32_t block = 0;
    std::uint32_t conditions = 0;
    std::vector<Line> lines;  // where gcov lists it: the block's last line in each source
  };
  struct Function {
    std::uint32_t ident = 0;
    std::uint32_t line_checksum = 0;
    std::uint32_t cfg_checksum = 0;
    std::string symbol;
    bool artificial = false;          // gcov leaves it out
    std::vector<Decision> decisions;  // by block
  };

  std::string path;
  GcovHeader header;
  std::string directory;  // where the compiler ran
  std::vector<Function> functions;
  std::vector<std::string> sources;  // as it spells them, each once
  std::string encoded_notes;         // empty if it was compiled without the plugin
};

// `with_decisions` also reads what ties gcov's output to the notes: symbols and decisions.
Gcno parse_gcno(std::string_view bytes, const std::string& path, bool with_decisions = false);

// Only the header and the plugin's notes. Nothing unless the header leads to those.
std::optional<Gcno> peek_notes(const std::string& path);

// Decodes the plugin's notes, and checks every index and enumeration in them.
notes::Unit read_notes(const Gcno& gcno);

// Only the fields up to Unit::files, and those without their lines.
notes::Unit read_notes_outline(const Gcno& gcno);

struct Gcda {
  struct Counters {
    std::uint32_t tag = 0;
    std::uint32_t count = 0;
    std::vector<std::uint64_t> values;  // `count` of them, or none if all are zero
  };
  struct Function {
    bool present = true;  // false: an empty record, for a function whose code is in another object
    std::uint32_t ident = 0;
    std::uint32_t line_checksum = 0;
    std::uint32_t cfg_checksum = 0;
    std::vector<Counters> counters;
  };
  struct Summary {
    std::uint32_t runs = 0;
    std::uint32_t sum_max = 0;
  };

  std::string path;
  GcovHeader header;
  std::optional<Summary> summary;
  std::vector<Function> functions;
};

Gcda parse_gcda(std::string_view bytes, const std::string& path);

// Throws unless the data was written by the code that `gcno` and its notes describe.
void check_belongs(const Gcda& gcda, const Gcno& gcno, const notes::Unit& unit);

// One byte for each slot of the unit, in target memory order; empty if all are zero. A joint slot
// is given as those that it stands for. Call check_belongs first.
std::string recorded_slots(const Gcda& gcda, const notes::Unit& unit);

}  // namespace mcdc
