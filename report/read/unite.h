// Merging the parts of the model. Each of these gives the same result in any order.
#pragma once

#include <vector>

#include "model/model.h"
#include "support/sorted.h"

namespace mcdc {

// Sort a list, and make one entry of those for the same line, function or path.
void sum_repeats(std::vector<LineCount>& lines);
void sum_repeats(std::vector<FunctionCount>& functions);
void sum_repeats(std::vector<Vector>& vectors);

// Lists must be as sum_repeats leaves them.
void unite(std::vector<Vector>& into, std::vector<Vector> more);
void unite(std::vector<GcovCondition>& into, const std::vector<GcovCondition>& more);
void unite(Instance& into, Instance more);
// Of one version of one file.
void unite(SourceFile& into, SourceFile more);

}  // namespace mcdc
