// Repeats the macro expansions that the compiler made. GCC does not show plugins its tokens, but
// it does say which definition it expanded at which name.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "source/token.h"

namespace mcdc::source {

// Owns what the expanded tokens point to.
class Expander {
 public:
  // Gives the definition that the compiler expanded at a name, if it did.
  using Lookup = std::function<const MacroDefinition*(const Token& name)>;

  Expander(Language language, Lookup lookup) : language_(language), lookup_(std::move(lookup)) {}

  std::vector<Token> expand(const std::vector<Token>& tokens);

 private:
  class Pass;
  class Substitution;

  Language language_;
  Lookup lookup_;
  std::deque<Invocation> invocations_;
  std::deque<std::string> made_text_;
};

}  // namespace mcdc::source
