// GIMPLE's values as the source would spell them, for example values. Empty where it would not.
#pragma once

#include "gcc.h"

namespace mcdc {

// Of an SSA name that is a version of one of the user's variables.
std::string variable_name(tree name);

// Of what a statement loads: `count`, `door->locked`, `buffer[i + 1]`, `*p`.
std::string reference_name(tree reference);

// Of `constant`, if `compared` is an enumeration, perhaps converted.
std::string enumerator_name(tree constant, tree compared);

}  // namespace mcdc
