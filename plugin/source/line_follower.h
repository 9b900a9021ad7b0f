// Finds in a file the lines that the preprocessor says it reads. That settles what `#if` left out
// and where `#line` points, without evaluating either.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "source/lexer.h"

namespace mcdc::source {

class LineFollower {
 public:
  explicit LineFollower(const SourceText& text) : text_(&text) {}

  // The first lexeme of the next logical line that the compiler numbers `line`. `renumbered` says
  // that it may have obeyed a `#line` since the last call.
  std::optional<std::uint32_t> advance_to(std::uint32_t line, bool renumbered);

 private:
  const SourceText* text_;
  std::uint32_t next_ = 0;
  std::int64_t shift_ = 0;  // the compiler's line number less the file's own
};

// The lexeme on a line of the original file that stands for one of a preprocessed line. Where a
// macro made the lexeme, the nearest that is its own. Null if the original line has none.
const Lexeme* counterpart(const SourceText& preprocessed, std::span<const Lexeme> line,
                          std::size_t index, const SourceText& original, std::uint32_t number);

}  // namespace mcdc::source
