// The little grammar that finding decisions takes: brackets, operators and where statements end.
// It accepts any sequence of tokens.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "source/token.h"

namespace mcdc::source {

inline constexpr std::uint32_t kOutermost = UINT32_MAX;

// What only the compiler knows.
struct Hints {
  // Whether C++ parsed this `<`, `>`, `&` or `&&` as a binary operator; nothing if unknown.
  std::function<std::optional<bool>(const Token&)> is_operator;
  std::function<bool(std::string_view)> names_type;
  // Whether the operator at an index neither short-circuits nor gives a truth value: one that
  // C++ overloads, a comparison of vectors, or Rust's `!` on an integer.
  std::function<bool(std::uint32_t)> is_not_logical;
};

class Syntax {
 public:
  Syntax(std::vector<Token> tokens, Language language, Hints hints = {});

  Language language() const { return language_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(tokens_.size()); }
  const Token& operator[](std::uint32_t at) const { return tokens_[at]; }
  std::span<const Token> tokens(Span span) const {
    span.end = std::min(span.end, size());
    return span.empty() ? std::span<const Token>()
                        : std::span(tokens_).subspan(span.begin, span.end - span.begin);
  }
  // `other` beyond either end.
  Symbol symbol(std::uint32_t at) const { return at < size() ? tokens_[at].symbol : Symbol::other; }
  std::string_view text(std::uint32_t at) const { return at < size() ? tokens_[at].text : ""; }
  // In an older dialect, the same text may be a name.
  bool is_constant_word(std::uint32_t at, std::string_view word) const {
    return symbol(at) == Symbol::constant_word && text(at) == word;
  }

  // The bracket that closes or opens this one; itself if there is none.
  std::uint32_t partner(std::uint32_t at) const { return at < size() ? partner_[at] : at; }
  Span inside(std::uint32_t open) const { return {open + 1, std::max(open + 1, partner(open))}; }
  // The open bracket around a token, or kOutermost.
  std::uint32_t enclosing(std::uint32_t at) const { return enclosing_[at]; }
  // The next token at the same depth: past brackets, template arguments and `operator<`.
  std::uint32_t next(std::uint32_t at) const;
  // 2 for `>>`, 1 for `>`, and -1 for a `<` that opens a template's arguments.
  int templates_closed_by(std::uint32_t at) const;
  // The name in `name<...>`, given its last token. Any other token gives itself.
  std::uint32_t before_template_arguments(std::uint32_t last) const;
  // The first token at the depth of the span that has this symbol; the span's end if none.
  std::uint32_t find(Span span, Symbol wanted) const;
  // The first `:` that no `?` in the span takes; the span's end if none.
  std::uint32_t matching_colon(Span span) const;
  bool is_parenthesised(Span span) const {
    return span.end > span.begin + 2 && symbol(span.begin) == Symbol::open_paren &&
           partner(span.begin) == span.end - 1;
  }
  Span without_parentheses(Span span) const;

  bool ends_operand(std::uint32_t at) const;
  bool is_binary_operator(std::uint32_t at) const;
  bool is_logical(std::uint32_t at) const {
    return !hints_.is_not_logical || !hints_.is_not_logical(at);
  }
  // The binary operators of the lowest precedence at the depth of the span.
  std::vector<std::uint32_t> loosest_operators(Span span) const;
  // The value of a lone integer literal, `true` or a null pointer, with any casts and sign.
  std::optional<std::int64_t> literal_value(Span span) const;

  bool ends_statement(std::uint32_t at) const;
  // The declaration or statement that holds a token.
  Span statement_around(std::uint32_t at) const;
  // The `do` that belongs to a `while`, if one does.
  std::optional<std::uint32_t> do_of(std::uint32_t while_word) const;

 private:
  bool is_cast(std::uint32_t open) const;
  bool may_be_operator(std::uint32_t at) const;
  std::uint32_t past_template_arguments(std::uint32_t less) const;
  int precedence(std::uint32_t at) const;

  std::vector<Token> tokens_;
  Language language_;
  Hints hints_;
  std::vector<std::uint32_t> partner_;
  std::vector<std::uint32_t> enclosing_;
  // By the brace around each and its end. A table would otherwise be walked for each element.
  mutable std::map<std::pair<std::uint32_t, std::uint32_t>, Span> long_statements_;
};

}  // namespace mcdc::source
