// What `explain` and `vectors` have in common.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "advice/advice.h"
#include "advice/truth_table.h"
#include "cli/command_line.h"
#include "model/model.h"
#include "support/long_text.h"

namespace mcdc::cli {

struct AdviceOutputs {
  std::string json;
  std::string graph;
  double effort = 1;

  void declare(CommandLine& line);
  // Throws Error(usage).
  void check() const;

  // `tables` holds one for each decision, or none. `text` gets standard output, if that is left.
  void write(const Report& report, std::span<const advice::Advice> advice, Criterion criterion,
             std::span<const std::vector<advice::TruthRow>> tables, const LongTextWriter& text,
             unsigned jobs) const;
};

}  // namespace mcdc::cli
