// What was measured, merged over all units. It holds no verdict: criteria/ computes those.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/review.h"
#include "notes/notes.h"

namespace mcdc {

using notes::Condition;
using notes::Position;
using notes::Range;

// One finished evaluation.
struct Vector {
  std::string values;  // 'T', 'F' or '-' for each condition
  bool result = false;
  std::vector<std::string> tests;  // names of the labelled tests that ran it, sorted
};

// What gcov says of one of our conditions, over all copies.
struct GcovCondition {
  std::uint32_t index = 0;    // gcov's own
  bool inverted = false;      // gcov's true is the shown text's false
  bool covered_true = false;  // by the shown text's values
  bool covered_false = false;
};

// A template instance, or the one function of a decision outside templates.
struct Instance {
  std::string name;               // empty outside templates
  std::vector<TypedTests> typed;  // each distinct compiled form; a proof must hold for all
  std::vector<Vector> vectors;
  std::vector<GcovCondition> gcov;
  bool gcov_regroups = false;
};

struct Decision {
  std::string file;  // relative to the root
  Range range;
  std::uint64_t site = 0;
  std::uint32_t order = 0;  // sorts those of one macro use, which share a range
  std::uint64_t fingerprint = 0;
  std::string function;       // under --instances, with its template arguments
  std::string template_name;  // under --instances, `function` without them; else empty
  std::string text;
  Diagram diagram;
  std::vector<Condition> conditions;
  std::vector<std::string> constants;
  std::vector<Vector> vectors;  // of all instances, in order of path number
  std::vector<Instance> instances;
  std::vector<GcovCondition> gcov;  // one per condition; empty if gcov has no such decision
  bool gcov_regroups = false;       // gcov splits this decision or joins it with another
  bool as_optimised = false;
  std::vector<std::string> versions;  // see SourceFile::other_versions
  Review review;
};

struct Unmeasured {
  std::string file;
  Range range;
  std::uint64_t site = 0;
  std::uint32_t order = 0;  // sorts those of one macro use, which share a range
  std::uint64_t fingerprint = 0;
  std::string function;
  std::string text;
  notes::Unmeasured::Kind kind = notes::Unmeasured::Kind::unmatched;
  std::string reason;
  std::vector<std::uint32_t> operands;
  std::uint64_t paths = 0;
  bool whole = true;
  std::vector<std::string> versions;  // see SourceFile::other_versions
  Review review;
};

struct LineCount {
  std::uint32_t line = 0;
  std::uint64_t hits = 0;
  std::vector<std::uint64_t> branches;  // times each was taken
};

struct FunctionCount {
  std::string symbol;
  std::string name;  // demangled
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::uint64_t calls = 0;
};

struct SourceFile {
  std::string path;                              // relative to the root
  std::string md5;                               // when it was compiled; empty if unknown
  std::map<std::uint32_t, std::string> excerpt;  // the lines of its decisions, as compiled
  bool has_counts = false;  // false in lean mode or without gcov: counts are absent, not zero
  std::vector<LineCount> lines;
  std::vector<FunctionCount> functions;
  std::vector<std::uint64_t> constant_sites;  // sorted; kept for later merges

  // Nearly always empty. If inputs were compiled from different contents of this path, this entry
  // is the one on disk (failing that, the first by MD5), and each decision and unmeasured entry
  // lists in `versions` the MD5s that hold it.
  std::vector<SourceFile> other_versions;
};

// One distinct way in which units were compiled.
struct Build {
  std::string compiler;
  std::string target;
  std::string language;
  std::string flags;
  bool lean = false;
  bool as_optimised = false;
  std::vector<std::string> main_files;
};

struct Report {
  std::string root;  // absolute
  std::vector<Build> builds;
  std::vector<SourceFile> files;    // by path
  std::vector<Decision> decisions;  // by file, line and column, the outer one first
  std::vector<Unmeasured> unmeasured;
  ProjectReview review;
};

// The version of `file` that an entry with these `versions` was compiled from. Its excerpt and its
// MD5 are the ones that the entry's ranges fit.
const SourceFile& source_of(const Report& report, const std::string& file,
                            const std::vector<std::string>& versions);

const SourceFile& source_of(const Report& report, const auto& entry) {
  return source_of(report, entry.file, entry.versions);
}

}  // namespace mcdc
