#include "source/spelling.h"

#include <algorithm>

namespace mcdc::source {
namespace {

// The outermost macro use that expands to the first of these tokens, or to more of them.
const Invocation* leading_invocation(std::span<const Token> tokens, bool system_only) {
  for (const Invocation* use = tokens.front().opens; use != nullptr; use = use->inner) {
    if (use->size <= tokens.size() && tokens[use->size - 1].text.data() == use->last &&
        (use->macro->system || !system_only)) {
      return use;
    }
  }
  return nullptr;
}

// Visits the tokens with each whole expansion put back as its use.
void visit_as_written(std::span<const Token> tokens, bool system_only, bool space_first,
                      const auto& visit) {
  for (bool first = true; !tokens.empty(); first = false) {
    const bool space = first ? space_first : tokens.front().space_before;
    const Invocation* use = leading_invocation(tokens, system_only);
    if (use != nullptr) {
      visit_as_written(use->tokens, system_only, space, visit);
    } else {
      visit(tokens.front(), space);
    }
    tokens = tokens.subspan(use != nullptr ? use->size : 1);
  }
}

}  // namespace

Spelling spell(std::span<const Token> tokens) {
  Spelling spelling;
  spelling.use = {UINT32_MAX, 0};
  visit_as_written(tokens, false, false, [&](const Token& token, bool space) {
    if (space) spelling.text += ' ';
    spelling.text += token.text;
    spelling.use = {std::min(spelling.use.begin, token.use.begin),
                    std::max(spelling.use.end, token.use.end)};
    if (spelling.macro == nullptr) spelling.macro = token.spelled_in;
    spelling.by_user = spelling.by_user && !token.system;
  });
  std::erase(spelling.text, '\r');
  std::ranges::replace(spelling.text, '\n', ' ');
  return spelling;
}

const Invocation* invocation_of(std::span<const Token> tokens) {
  const Invocation* use = tokens.empty() ? nullptr : leading_invocation(tokens, false);
  return use != nullptr && use->size == tokens.size() ? use : nullptr;
}

std::uint64_t fingerprint(std::span<const Token> tokens) {
  std::uint64_t hash = 0;
  visit_as_written(tokens, true, false,
                   [&](const Token& token, bool /*space*/) { hash = mix(hash, token.text); });
  return hash;
}

}  // namespace mcdc::source
