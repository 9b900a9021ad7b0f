// Splits a source file into lines and tokens, before any preprocessing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/token.h"

namespace mcdc::source {

struct Lexeme {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::uint32_t line = 0;
  Symbol symbol = Symbol::other;
  bool space_before = false;
  bool starts_line = false;  // of a logical line: a backslash or a comment can join several
};

class SourceText {
 public:
  SourceText(std::string bytes, Language language);

  const std::vector<Lexeme>& lexemes() const { return lexemes_; }
  std::string_view text(const Lexeme& lexeme) const {
    return std::string_view(bytes_).substr(lexeme.offset, lexeme.size);
  }
  // Without its ending; empty if there is no such line.
  std::string_view line(std::uint32_t number) const;
  std::uint32_t byte_column(const Lexeme& lexeme) const {
    return lexeme.offset - line_offsets_[lexeme.line - 1] + 1;
  }
  std::uint32_t character_column(const Lexeme& lexeme) const;
  // The index of the first lexeme of the next logical line.
  std::uint32_t line_end(std::uint32_t lexeme) const;

 private:
  std::string bytes_;
  std::vector<std::uint32_t> line_offsets_;
  std::vector<Lexeme> lexemes_;
  // Columns are asked for line by line, and only of a few lines in a header.
  mutable std::uint32_t checked_line_ = 0;
  mutable bool checked_line_is_ascii_ = false;
};

// `index` is its place among all tokens of the files.
Token token_of(const SourceText& text, const Lexeme& lexeme, std::uint32_t index);
std::vector<Token> tokens_of(const SourceText& text);

}  // namespace mcdc::source
