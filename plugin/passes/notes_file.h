// Completes the notes and appends them to the .gcno, where gcov skips them.
#pragma once

namespace mcdc {

// Fills Unit::encoded_notes.
void complete_notes();

void append_notes();

}  // namespace mcdc
