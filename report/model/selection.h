// The SOURCE[:LINE] arguments: what to show.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/model.h"

namespace mcdc {

struct Selection {
  struct Place {
    std::string file;        // as the model spells it
    std::uint32_t line = 0;  // 0: the whole file
  };

  std::vector<Place> places;  // none: everything

  bool shows(const std::string& file, const Range& range) const;
  // Whether it was asked for by one of its lines.
  bool names_line_of(const std::string& file, const Range& range) const;
};

// Drops the decisions and unmeasured entries that are not selected. Throws Error(usage) for a line
// that has neither.
void narrow(Report& report, const Selection& selection);

}  // namespace mcdc
