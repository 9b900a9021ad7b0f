// What a call of a stub does to a run. Its result, and what it writes, become inputs.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/state/inputs.h"
#include "generate/state/memory.h"
#include "generate/state/path.h"

namespace mcdc::generate {

struct StubCall {
  ObjectId stub = 0;
  std::uint32_t number = 0;  // of the calls of this stub before it
  const std::vector<Value>& arguments;
  bool has_result = false;
  const Value& destination;  // if set, where a result that is no scalar goes
};

// Gives a scalar result.
Value perform_stub_call(const StubCall& call, const Subject& subject, Inputs& inputs, Path& path,
                        Memory& memory);

}  // namespace mcdc::generate
