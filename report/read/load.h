// From the WHERE arguments to one merged Report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/model.h"
#include "model/selection.h"

namespace mcdc {

// What a command will use of gcov's report. gcov is the slowest step, and is asked for no more.
enum class GcovDetail : std::uint8_t {
  verdicts,  // on the selected decisions; counts may be incomplete
  lines,     // also line and function counts
  branches,  // all
};

struct LoadOptions {
  // Folders, .gcno, .gcda and saved .json files to read, and SOURCE[:LINE]s to show.
  std::vector<std::string> where;
  std::string root;
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  unsigned jobs = 0;  // 0: one for each processor
  std::string gcov;   // empty: $GCOV, or else the one on PATH that matches the notes
  bool no_gcov = false;
  GcovDetail detail = GcovDetail::branches;
  bool expects_data = true;  // false: no warning if nothing ran
  bool instances = false;    // each template instance is a decision of its own
};

struct Loaded {
  Report report;        // holds the selected files only, each of them whole
  Selection selection;  // `narrow` applies its lines
};

// Throws Error if any input is unreadable or stale, or if nothing is left to report.
Loaded load(const LoadOptions& options);

}  // namespace mcdc
