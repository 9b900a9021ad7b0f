// What the plugin tells the reporter about one translation unit. All text is valid UTF-8.
// `fields` lists a record's members once, in stored order, for both writing and reading.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "notes/diagram.h"
#include "notes/typed_tests.h"

namespace mcdc::notes {

// The notes are the last record of the .gcno: this tag, a length in bytes, then `encode`'s output.
inline constexpr std::uint32_t kRecordTag = 0x4d430000;
// The header's fourth word, which GCC leaves 0 and gcov ignores, says where that record starts.
inline constexpr std::uint32_t kOffsetOfOffset = 12;
inline constexpr std::uint32_t kFormatVersion = 2;
// The function in the .gcda whose counters hold the vectors. GCC's own idents are below 2^31.
inline constexpr std::uint32_t kVectorsIdent = 0xcdcdcdcd;
inline constexpr std::uint32_t kNone = 0xffffffff;

// Counted from 1. A column counts characters, and a tab is one.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.line, self.column); }
};

// `end` is just past the last character. What a macro's body spells has the range of the use.
struct Range {
  Position begin;
  Position end;

  auto operator<=>(const Range&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.begin, self.end); }
};

struct SourceLine {
  std::uint32_t number = 0;
  std::string text;  // without its line ending

  static void fields(auto& self, auto& visit) { visit(self.number, self.text); }
};

struct File {
  std::string path;               // as gcov spells it: absolute, or relative to Unit::directory
  std::string md5;                // of its bytes, in hex; empty if it could not be read
  std::vector<SourceLine> lines;  // ascending: those that decisions and unmeasured entries span

  static void fields(auto& self, auto& visit) { visit(self.path, self.md5, self.lines); }
};

struct Macro {
  std::string name;  // empty: not from a macro
  std::string path;  // where it is defined
  std::uint32_t line = 0;

  bool operator==(const Macro&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.name, self.path, self.line); }
};

struct Condition {
  std::string text;
  bool from_source = true;  // false: worded from the compiled test
  Range range;
  Macro macro;
  std::uint32_t operand = 0;  // its place among the operands as written, constants included

  bool operator==(const Condition&) const = default;
  static void fields(auto& self, auto& visit) {
    visit(self.text, self.from_source, self.range, self.macro, self.operand);
  }
};

// A piece of source. With its file, `site` tells it from every other: it hashes the place of the
// use, the chain of macro expansions and the expanded tokens, and no path.
struct Written {
  std::uint32_t file = 0;  // index into Unit::files
  Range range;
  std::uint64_t site = 0;
  std::uint32_t order = 0;  // of its first token within the expansion of a macro; else 0
  std::string text;
  std::string function;  // as the source names it, without template arguments; may be empty

  static void fields(auto& self, auto& visit) {
    visit(self.file, self.range, self.site, self.order, self.text, self.function);
  }
};

// A decision in one compiled function. Copies are one decision of the source when they have the
// same file, site, diagram and conditions.
struct Decision {
  Written written;
  // Hashes the expanded tokens alone, so it survives moved lines and reformatting.
  std::uint64_t fingerprint = 0;
  std::string instance;  // the function with its template arguments; empty if it has none
  Diagram diagram;
  std::vector<Condition> conditions;
  std::vector<std::string> constants;  // the operands left out as constant
  TypedTests typed;
  // Path p (see PathNumbering) ran if byte first_slot + p of the vectors is not 0.
  // kNone: this unit holds no code for it, so nothing ran here.
  std::uint32_t first_slot = kNone;

  static void fields(auto& self, auto& visit) {
    visit(self.written, self.fingerprint, self.instance, self.diagram, self.conditions,
          self.constants, self.typed, self.first_slot);
  }
};

struct Unmeasured {
  enum class Kind : std::uint8_t {
    // No code here: removed, unused or never instantiated. Void if any unit has its site as a
    // decision, as a constant, or as unmeasured for another reason.
    not_compiled,
    // Operands lost to constants. Void if other copies of its site measure all of `operands`.
    folded,
    joined,  // truth values joined by &, |, ^, == or !=
    limit,
    unmatched,  // the compiled code could not be shown to match the source
  };
  static constexpr Kind kLastKind = Kind::unmatched;

  Written written;
  std::uint64_t fingerprint = 0;
  Kind kind = Kind::unmatched;
  std::string reason;
  // The conditions that go unmeasured, as Condition::operand numbers them. Never empty.
  std::vector<std::uint32_t> operands;
  std::uint64_t paths = 2;  // short-circuit vectors that go unmeasured
  bool whole = true;        // false: the rest of this decision is measured

  static void fields(auto& self, auto& visit) {
    visit(self.written, self.fingerprint, self.kind, self.reason, self.operands, self.paths,
          self.whole);
  }
};

// A decision made only of constants. It is not counted.
struct ConstantSite {
  std::uint32_t file = 0;
  std::uint64_t site = 0;

  static void fields(auto& self, auto& visit) { visit(self.file, self.site); }
};

// One condition of one of gcov's decisions.
struct GcovCondition {
  std::uint32_t decision = kNone;  // index into Unit::decisions; kNone: the user did not write it
  std::uint32_t condition = 0;
  bool inverted = false;  // gcov's true is the shown text's false

  static void fields(auto& self, auto& visit) {
    visit(self.decision, self.condition, self.inverted);
  }
};

struct GcovFunction {
  std::string symbol;  // as the .gcno's FUNCTION record and gcov's JSON name it
  // Every entry of the function's CONDITIONS record, sorted by block; each in gcov's index order.
  std::vector<std::vector<GcovCondition>> decisions;

  static void fields(auto& self, auto& visit) { visit(self.symbol, self.decisions); }
};

// Slots that each stand for several of the decisions' own, which all ran if the slot is not 0.
struct JointSlots {
  std::uint32_t first = 0;
  std::vector<std::vector<std::uint32_t>> meanings;  // of slot `first` and those after it
  // With any meanings, the .gcda has this one and not that of the notes.
  std::uint32_t checksum = 0;

  static void fields(auto& self, auto& visit) { visit(self.first, self.meanings, self.checksum); }
};

struct Unit {
  std::string compiler;   // "14.4.0"
  std::string target;     // "arm-none-eabi"
  std::string language;   // "GNU C17"
  std::string flags;      // as -frecord-gcc-switches lists them
  std::string directory;  // where the compiler ran
  std::string main_file;
  bool lean = false;          // no line, branch or gcov condition counters
  bool as_optimised = false;  // the front end optimised before the decisions were read

  // The vectors are `slots` bytes of target memory, which the .gcda holds as the counters with tag
  // `counter_tag` of function kVectorsIdent. Its cfg checksum is `data_checksum`.
  // With no slots there is no such function.
  std::uint32_t slots = 0;
  std::uint32_t counter_tag = 0;
  std::uint32_t counter_bytes = 8;
  bool big_endian = false;

  std::vector<File> files;
  std::vector<Decision> decisions;
  std::vector<Unmeasured> unmeasured;
  std::vector<ConstantSite> constant_sites;
  std::vector<GcovFunction> gcov_functions;
  JointSlots joint_slots;  // stored after `fields`, from format 2 on

  static void fields(auto& self, auto& visit) {
    visit(self.compiler, self.target, self.language, self.flags, self.directory, self.main_file,
          self.lean, self.as_optimised, self.slots, self.counter_tag, self.counter_bytes,
          self.big_endian, self.files, self.decisions, self.unmeasured, self.constant_sites,
          self.gcov_functions);
  }
};

}  // namespace mcdc::notes
