// The allocator's settings for a short run that builds one large model.
#pragma once

namespace mcdc {

// Call once, at the start.
void tune_allocator();

}  // namespace mcdc
