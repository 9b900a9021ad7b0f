// Types and names as a test that includes the source can write them.
#pragma once

#include "export/headers.h"

namespace mcdc::exporter {

bool is_cxx();

// With its namespaces and classes.
std::string spell_name(tree declaration);

// A name may follow the result, whatever the type. Empty if file scope has no way to spell it.
std::string spell_type(tree type);
std::string spell_unqualified(tree type);

}  // namespace mcdc::exporter
