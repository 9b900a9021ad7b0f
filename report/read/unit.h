// From one unit's notes and recorded slots to the model.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "notes/notes.h"
#include "read/merger.h"

namespace mcdc {

// The slots that one data file set.
struct Recording {
  std::string test;  // empty: unlabelled
  std::vector<std::uint32_t> slots;
};

Recording make_recording(std::string test, std::string_view slot_bytes);

// How the report names what a unit spells as `path`.
struct SourceName {
  std::string name;  // relative to the root if it lies there, else absolute
  bool counts = false;
};
using NameSource = std::function<const SourceName&(const std::string& path)>;

struct UnitContribution {
  Contribution contribution;
  std::vector<std::uint32_t> origins;  // for each of its decisions, the index in Unit::decisions
};

// Takes the texts out of `unit`, and leaves what ties it to gcov's output.
UnitContribution contribute(notes::Unit& unit, const std::vector<Recording>& recordings,
                            const NameSource& name_source);

}  // namespace mcdc
