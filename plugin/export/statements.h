// Lowers the statements that do not end a block.
#pragma once

#include "export/builder.h"
#include "export/headers.h"
#include "export/tables.h"

namespace mcdc::exporter {

std::uint32_t lower_comparison(Builder& builder, tree_code code, tree left, tree right);
void lower_assignment(Builder& builder, gassign* assignment);
void lower_call(Builder& builder, Tables& tables, gcall* call);

}  // namespace mcdc::exporter
