#include "generate/machine/run.h"

#include <algorithm>

#include "notes/hash.h"

namespace mcdc::generate {

std::vector<const Run*> calls_of(const Run& test) {
  std::vector<const Run*> calls;
  for (const Run* call = &test; call != nullptr; call = call->before.get()) calls.push_back(call);
  std::reverse(calls.begin(), calls.end());
  return calls;
}

std::uint64_t hash_of(const HiddenState& state) {
  std::uint64_t hash = 0;
  for (const auto& [object, cells] : state) {
    hash = mix(hash, object);
    for (const Cell& cell : cells) hash = mix(hash, cell.byte);
  }
  return hash;
}

}  // namespace mcdc::generate
