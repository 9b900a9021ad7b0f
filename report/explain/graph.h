// Decisions as diagrams for Graphviz.
#pragma once

#include <span>

#include "advice/advice.h"
#include "model/model.h"
#include "support/long_text.h"

namespace mcdc::explain {

// One cluster for each decision. An edge is solid if a vector ran along it, and lists those
// vectors by number; it is dashed if only a suggested vector does, and else dotted.
void write_graphviz(const LongText& text, std::span<const Decision> decisions,
                    std::span<const advice::Advice> advice);

}  // namespace mcdc::explain
