// When optimising for speed, one store records several decisions that finish close together. It
// sets a *joint slot*, and the notes say which slots that stands for.
#pragma once

#include "gcc.h"

namespace mcdc {

// Adds spare slots to the notes, if the compiler's options allow and favour combining.
void reserve_joint_slots();
bool combines_stores();

// Also makes a store of each placeholder that is left.
void combine_stores(function* body);

}  // namespace mcdc
