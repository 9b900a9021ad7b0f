// What every command that reads coverage takes.
#pragma once

#include "cli/command_line.h"
#include "read/load.h"
#include "review/apply.h"

namespace mcdc::cli {

struct CommonOptions {
  LoadOptions input;
  review::Options review;
  Criterion criterion = Criterion::masking;
  ColorChoice color = ColorChoice::automatic;
};

// Declares them all, and the positional WHERE arguments.
void add_common_options(CommandLine& line, CommonOptions& common);

// Only those that say how to read: for a command with positional arguments of its own.
void add_input_options(CommandLine& line, CommonOptions& common);

// Loads, applies the review and prints its warnings, then narrows to the SOURCE[:LINE] arguments.
// The result is never destroyed, since that would take a tenth of the run.
Loaded& read_input(const CommonOptions& common);

}  // namespace mcdc::cli
