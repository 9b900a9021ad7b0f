// Coupling, and what it rules out, in words.
#pragma once

#include <string>
#include <vector>

#include "advice/advice.h"
#include "explain/names.h"

namespace mcdc::explain {

// Why no input shows the outcome unmasked. It must be impossible.
std::string why_impossible(const advice::Advice& advice, advice::Literal outcome,
                           const Names& names);

// The ties, and the vectors that they rule out.
void add_coupling_notes(const advice::Advice& advice, const Names& names,
                        std::vector<std::string>& notes);

// What cannot affect the result.
std::vector<std::string> redundancy_warnings(const Decision& decision, const advice::Advice& advice,
                                             const Names& names);

}  // namespace mcdc::explain
