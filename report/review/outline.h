// Just enough of a source file's structure to tell what each comment stands beside.
#pragma once

#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/notes.h"

namespace mcdc::review {

// A block comment, or line comments that continue one another.
struct Comment {
  notes::Position begin;
  std::string text;                  // without delimiters; a newline between its lines
  bool trails = false;               // code comes before it on its line, and none after
  std::uint32_t next_code_line = 0;  // 0 if no code follows
};

// Code up to a `;` outside parentheses, a `{` or a `}`.
struct Statement {
  notes::Range range;
  std::string_view text;
  std::optional<std::uint32_t> closing_line;  // of the block that it opens
};

struct Outline {
  std::vector<Comment> comments;
  std::vector<Statement> statements;
};

inline bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

// `source` is UTF-8 with plain newlines, and must outlive the result.
Outline outline_of(std::string_view source);

// The first statement that ends on `line` or later.
std::vector<Statement>::const_iterator statement_reaching(const Outline& outline,
                                                          std::uint32_t line);

// A trailing comment is about the statements on its line; any other, about those on the next line
// of code. Whole statements count, so that reformatting cannot part a comment from its decision.
notes::Range code_beside(const Outline& outline, const Comment& comment);

}  // namespace mcdc::review
