#include "generate/toolchain/decision_keys.h"

#include <algorithm>

namespace mcdc::generate {

std::vector<DecisionKey> keys_of(const notes::Unit& unit) {
  std::map<DecisionKey, std::size_t> counts;
  std::vector<DecisionKey> keys;
  for (const notes::Decision& decision : unit.decisions) {
    // Text that is worded from the compiled test may hold the compiler's own numbers.
    const bool is_written =
        std::ranges::all_of(decision.conditions, &notes::Condition::from_source);
    DecisionKey key{unit.files[decision.written.file].md5, decision.written.range,
                    is_written ? decision.written.text : "", decision.instance,
                    decision.diagram.size()};
    key.earlier = counts[key]++;
    keys.push_back(std::move(key));
  }
  return keys;
}

std::map<DecisionKey, std::set<std::uint32_t>> decisions_met(const Subject& subject) {
  const std::vector<DecisionKey> keys = keys_of(subject.unit());
  std::map<DecisionKey, std::set<std::uint32_t>> met;
  for (const std::uint32_t function : subject.reachable()) {
    subject.for_each(ir::Op::probe, function, [&](const ir::Instruction& probe, BlockId) {
      met[keys.at(probe.number)].insert(
          subject.unit().decisions[probe.number].conditions.at(probe.detail).operand);
    });
  }
  return met;
}

}  // namespace mcdc::generate
