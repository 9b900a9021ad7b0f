#include "passes/typed_tests.h"

#include "notes/term_pool.h"
#include "passes/cfg.h"
#include "passes/memory_versions.h"
#include "passes/term_builder.h"
#include "probe.h"
#include "unit.h"

namespace mcdc {
namespace {

// `probes` are in order of condition. A condition that has none may be anything.
TypedTests tests_from(std::span<const Probe> probes, const notes::Decision& decision,
                      MemoryVersions& memory) {
  TermPool pool;
  TermBuilder builder(pool, memory, decision.written.range);
  std::vector<std::uint32_t> tests;
  for (std::uint32_t condition = 0; condition < decision.diagram.size(); ++condition) {
    if (probes.empty() || probes.front().condition != condition) {
      tests.push_back(pool.value(kBooleanType, {}));
      continue;
    }
    const Probe& probe = probes.front();
    const std::uint32_t test = builder.test_of(probe.value);
    tests.push_back(probe.inverted ? pool.negation(test) : test);
    probes = probes.subspan(1);
  }
  return pool.extract(std::move(tests));
}

// The compiler copies constructors and clean-up code. One entry stands for all copies, so unless
// they are known to agree, nothing is said of the conditions.
void keep_for_decision(std::span<const Probe> probes, MemoryVersions& memory) {
  notes::Decision& decision = unit().notes.decisions[probes.front().decision];
  const bool copied = std::adjacent_find(probes.begin(), probes.end(), [](auto& left, auto& right) {
                        return left.condition == right.condition;
                      }) != probes.end();
  TypedTests typed = tests_from(probes.first(copied ? 0 : probes.size()), decision, memory);
  const bool agrees = decision.typed.tests.empty() || decision.typed == typed;
  decision.typed = agrees && well_formed(typed, decision.diagram.size())
                       ? std::move(typed)
                       : tests_from({}, decision, memory);
}

}  // namespace

void keep_typed_tests(function* body) {
  std::vector<Probe> probes;
  for_each_statement(body, [&](const gimple* statement) {
    if (const std::optional<Probe> probe = as_probe(statement)) probes.push_back(*probe);
  });
  std::sort(probes.begin(), probes.end(), [](const Probe& left, const Probe& right) {
    return std::pair(left.decision, left.condition) < std::pair(right.decision, right.condition);
  });
  MemoryVersions memory(body);
  for (auto first = probes.begin(); first != probes.end();) {
    const auto end = std::find_if(
        first, probes.end(), [&](const Probe& probe) { return probe.decision != first->decision; });
    keep_for_decision({first, end}, memory);
    first = end;
  }
}

}  // namespace mcdc
