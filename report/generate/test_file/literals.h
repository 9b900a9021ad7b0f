// Values and text as C and C++ source.
#pragma once

#include <string>
#include <string_view>

#include "export/program.h"
#include "generate/terms/bits.h"

namespace mcdc::generate {

// An integer, an enum, a bool or a floating-point number.
std::string number_literal(const ir::Type& type, Bits bits);

// Safe inside /* */, on one line.
std::string comment_text(std::string_view text);

// "int x", "char *x"
std::string declaration(const std::string& type, const std::string& name);

}  // namespace mcdc::generate
