// Finds the same decision in two compilations of a source.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "generate/subject.h"

namespace mcdc::generate {

// Tells a decision from the others of its unit, also when the unit is included by another path.
struct DecisionKey {
  std::string file_md5;
  notes::Range range;
  std::string text;
  std::string instance;
  std::size_t conditions = 0;
  std::size_t earlier = 0;  // decisions that agree in all of the above

  auto operator<=>(const DecisionKey&) const = default;
};

// One for each of the unit's decisions.
std::vector<DecisionKey> keys_of(const notes::Unit& unit);

// Those in the function and in what it calls, each with its conditions' places.
std::map<DecisionKey, std::set<std::uint32_t>> decisions_met(const Subject& subject);

}  // namespace mcdc::generate
