// The kinds of token that matter when looking for decisions, in all four languages.
#pragma once

#include <cstdint>
#include <string_view>

namespace mcdc::source {

enum class Language : std::uint8_t { c, cxx, d, rust };

enum class Symbol : std::uint8_t {
  identifier,
  number,
  quoted,
  other,
  open_paren,
  open_bracket,
  open_brace,
  close_paren,
  close_bracket,
  close_brace,
  semicolon,
  comma,
  question,
  colon,
  scope,
  assign,  // =, += and the like
  fat_arrow,
  or_or,
  and_and,
  bang,
  pipe,
  caret,
  ampersand,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  shift_right,
  plus,
  minus,
  star,
  slash,
  arithmetic,  // any other binary operator
  tilde,
  increment,
  member,
  ellipsis,
  hash,
  // Words.
  if_word,
  while_word,
  for_word,
  do_word,
  case_word,
  assert_word,
  operator_word,
  template_word,
  static_word,
  header_word,       // `switch (...)`: its parentheses end an expression
  separator_word,    // `return`: an expression starts after it
  unevaluated_word,  // `sizeof`: its operand never runs
  constant_word,     // `enum`: the rest of the statement is worked out at compile time
  transparent_word,  // `__builtin_expect`: stands for its first argument
  prefix_word,       // `new`: an operand follows
  type_word,
  literal_word,  // `true`
};

// The symbol of an identifier, keyword or punctuator; `otherwise` if it has no special one.
Symbol classify(std::string_view text, Language language, Symbol otherwise);

constexpr bool is_opening(Symbol symbol) {
  return symbol >= Symbol::open_paren && symbol <= Symbol::open_brace;
}
constexpr bool is_closing(Symbol symbol) {
  return symbol >= Symbol::close_paren && symbol <= Symbol::close_brace;
}
constexpr bool is_comparison(Symbol symbol) {
  return symbol >= Symbol::equal && symbol <= Symbol::greater_equal;
}
constexpr bool makes_decision(Symbol binary_operator) {
  return binary_operator == Symbol::and_and || binary_operator == Symbol::or_or ||
         is_comparison(binary_operator);
}
constexpr bool is_equality(Symbol symbol) {
  return symbol == Symbol::equal || symbol == Symbol::not_equal;
}
constexpr bool is_word(Symbol symbol) {
  return symbol == Symbol::identifier || symbol >= Symbol::if_word;
}

}  // namespace mcdc::source
