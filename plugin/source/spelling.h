// From expanded tokens back to what the user wrote.
#pragma once

#include <span>
#include <string>

#include "source/token.h"

namespace mcdc::source {

struct Spelling {
  std::string text;  // on one line, without comments; macros used whole stay unexpanded
  Span use;          // in the file
  const MacroDefinition* macro = nullptr;  // the first whose body spells part of the text
  bool by_user = true;                     // no system macro's body spells any of it
};

Spelling spell(std::span<const Token> tokens);

// The outermost macro use that expands to exactly these tokens, if any.
const Invocation* invocation_of(std::span<const Token> tokens);

// Hashes the expanded tokens, but system macros as they are used: those differ between targets.
std::uint64_t fingerprint(std::span<const Token> tokens);

}  // namespace mcdc::source
