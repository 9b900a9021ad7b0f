// What one call of the function read, did and showed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generate/state/inputs.h"
#include "generate/state/memory.h"
#include "generate/state/path.h"

namespace mcdc::generate {

struct Visit {
  BlockId block = 0;
  std::uint32_t count = 0;
};

struct Run;
using RunPtr = std::shared_ptr<const Run>;

// One call of the function. Unless it stopped, it is a test, after the calls before it.
struct Run {
  Assignment assignment;
  RunPtr before;  // the call that leaves the `static` locals as this one needs them

  std::vector<Step> steps;
  std::vector<Fact> facts;    // ascending; with those of the calls before
  std::vector<Visit> visits;  // of each block that it entered
  std::uint64_t instructions = 0;
  bool is_followed = true;  // false: `steps` end before the run did
  std::string approximation;
  std::optional<Stop> stop;
  Site last_site;

  std::vector<VariableId> reads;
  std::map<ObjectId, Footprint> footprints;
  std::map<ObjectId, std::uint32_t> stub_calls;
  bool leaves_by_stub = false;  // one that never returns
  bool uses_hidden_state = false;
  std::optional<HiddenState> hidden_after;
};

// The calls that make up a test, in order.
std::vector<const Run*> calls_of(const Run& test);

std::uint64_t hash_of(const HiddenState& state);

}  // namespace mcdc::generate
