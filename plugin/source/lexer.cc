#include "source/lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "notes/utf8.h"

namespace mcdc::source {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}
constexpr auto is_in_word = [](char c) { return is_letter(c) || is_digit(c); };
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool can_continue_punctuator(char c) {
  return c == '=' || c == '<' || c == '>' || c == '&' || c == '|' || c == '+' || c == '-' ||
         c == '.' || c == ':' || c == '*' || c == '%' || c == '^' || c == 'i';
}

class Lexer {
 public:
  Lexer(std::string_view text, Language language) : text_(text), language_(language) {
    for (std::size_t c = 0; c < single_.size(); ++c) {
      const auto character = static_cast<char>(c);
      single_[c] = classify({&character, 1}, language, Symbol::other);
    }
  }

  std::vector<Lexeme> run() {
    std::vector<Lexeme> lexemes;
    lexemes.reserve(text_.size() / 6);
    Lexeme next{.starts_line = true};
    while (at_ < text_.size()) {
      if (peek() == ' ') {
        skip_while([](char c) { return c == ' '; });
        next.space_before = true;
      } else if (is_line_break(peek())) {
        ++at_;
        next.starts_line = next.space_before = true;
      } else if (skip_space()) {
        next.space_before = true;
      } else if (!skip_splice()) {
        next.offset = static_cast<std::uint32_t>(at_);
        next.symbol = lex();
        at_ = std::min(at_, text_.size());
        next.size = static_cast<std::uint32_t>(at_) - next.offset;
        lexemes.push_back(next);
        next = {};
      }
    }
    return lexemes;
  }

 private:
  bool is_c_family() const { return language_ == Language::c || language_ == Language::cxx; }
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void skip_while(const auto& holds) {
    at_ = static_cast<std::size_t>(std::find_if_not(text_.begin() + at_, text_.end(), holds) -
                                   text_.begin());
  }
  void skip_past(std::string_view closing) {
    const std::size_t found = text_.find(closing, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + closing.size();
  }

  bool skip_splice() {
    if (peek() != '\\' || !is_c_family()) return false;
    std::size_t ahead = 1;
    while (peek(ahead) == ' ' || peek(ahead) == '\t') ++ahead;
    if (!is_line_break(peek(ahead))) return false;
    at_ += ahead + (peek(ahead) == '\r' && peek(ahead + 1) == '\n' ? 2 : 1);
    return true;
  }

  bool skip_space() {
    const char first = peek();
    if (first == '\t' || first == '\f' || first == '\v' || first == '\0') {
      ++at_;
      return true;
    }
    if (first != '/') return false;
    if (peek(1) == '/') {
      while (at_ < text_.size() && !is_line_break(peek())) {
        if (!skip_splice()) ++at_;
      }
    } else if (peek(1) == (language_ == Language::d ? '+' : '*') && !is_c_family()) {
      skip_nesting_comment(peek(1));
    } else if (peek(1) == '*') {
      at_ += 2;
      skip_past("*/");
    } else {
      return false;
    }
    return true;
  }

  void skip_nesting_comment(char mark) {
    int depth = 0;
    do {
      const bool opens = peek() == '/' && peek(1) == mark;
      const bool closes = peek() == mark && peek(1) == '/';
      depth += static_cast<int>(opens) - static_cast<int>(closes);
      at_ += opens || closes ? 2 : 1;
    } while (depth > 0 && at_ < text_.size());
  }

  Symbol lex() {
    const char first = peek();
    if (is_letter(first)) return lex_word();
    if (is_digit(first) || (first == '.' && is_digit(peek(1)) && language_ != Language::rust)) {
      return lex_number();
    }
    if (first == '"' || first == '\'' || (first == '`' && language_ == Language::d)) {
      return lex_quoted();
    }
    return lex_punctuator();
  }

  Symbol lex_word() {
    const std::size_t start = at_;
    skip_while(is_in_word);
    const std::string_view word = text_.substr(start, at_ - start);
    if (skip_raw_string(word)) return Symbol::quoted;
    if ((peek() == '"' || peek() == '\'') &&
        (word == "L" || word == "u" || word == "U" || word == "u8" || word == "b")) {
      return lex_quoted();
    }
    return classify(word, language_, Symbol::identifier);
  }

  bool skip_raw_string(std::string_view prefix) {
    if (peek() != '"' && peek() != '#') return false;
    std::string closing = "\"";
    if (is_c_family()) {
      constexpr std::array<std::string_view, 5> kPrefixes{"R", "LR", "uR", "UR", "u8R"};
      if (peek() != '"' || std::ranges::count(kPrefixes, prefix) == 0) return false;
      const std::size_t open = std::min(text_.find('(', at_), text_.size());
      closing.insert(0, text_.substr(at_ + 1, open - at_ - 1)).insert(0, 1, ')');
    } else {
      if (prefix != "r" && prefix != "br") return false;
      while (peek(closing.size() - 1) == '#') closing += '#';
      if (peek(closing.size() - 1) != '"') return false;
      at_ += closing.size();
    }
    skip_past(closing);
    return true;
  }

  Symbol lex_number() {
    for (++at_;; ++at_) {
      skip_while(is_in_word);
      const char before = text_[at_ - 1];
      const char c = peek();
      const bool sign = (c == '+' || c == '-') &&
                        (before == 'e' || before == 'E' || before == 'p' || before == 'P');
      const bool separator =
          c == '\'' && is_c_family() && (is_digit(peek(1)) || is_letter(peek(1)));
      // In D and Rust `1..2` is a range and `1.max` a member.
      const bool point = c == '.' && (is_c_family() || (peek(1) != '.' && !is_letter(peek(1))));
      if (!sign && !separator && !point) return Symbol::number;
    }
  }

  Symbol lex_quoted() {
    const char quote = text_[at_++];
    if (quote == '\'' && language_ == Language::rust && is_letter(peek()) &&
        peek(character_size(text_.substr(at_))) != '\'') {
      return Symbol::other;  // a lifetime or a label
    }
    // An unclosed quote in C ends with its line: text under `#if 0` may have one.
    while (at_ < text_.size() && !(is_c_family() && is_line_break(peek()))) {
      if (skip_splice()) continue;
      const char c = text_[at_++];
      if (c == quote) break;
      if (c == '\\' && quote != '`') ++at_;
    }
    return Symbol::quoted;
  }

  Symbol lex_punctuator() {
    std::size_t longest = 1;
    while (longest < 4 && (can_continue_punctuator(peek(longest)) ||
                           (peek(longest - 1) == 'i' && is_letter(peek(longest))))) {
      ++longest;
    }
    for (std::size_t size = longest; size > 1; --size) {
      const std::string_view text = text_.substr(at_, size);
      if (is_letter(text.back()) && (is_letter(peek(size)) || is_digit(peek(size)))) continue;
      if (text == "<:" && peek(2) == ':') continue;  // `list<::name>`
      const Symbol symbol = classify(text, language_, Symbol::other);
      if (symbol == Symbol::other) continue;
      at_ += size;
      return symbol;
    }
    return single_[static_cast<unsigned char>(text_[at_++])];
  }

  std::string_view text_;
  Language language_;
  std::array<Symbol, 0x80> single_{};
  std::size_t at_ = 0;
};

}  // namespace

SourceText::SourceText(std::string bytes, Language language) : bytes_(std::move(bytes)) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (bytes_.starts_with(kByteOrderMark)) bytes_.erase(0, kByteOrderMark.size());

  // A carriage return alone ends a line too.
  for (std::size_t at = bytes_.find('\r'); at != std::string::npos;
       at = bytes_.find('\r', at + 1)) {
    if (bytes_[at + 1] != '\n') bytes_[at] = '\n';
  }
  line_offsets_.push_back(0);
  while (line_offsets_.back() <= bytes_.size()) {
    const std::size_t end = std::min(bytes_.find('\n', line_offsets_.back()), bytes_.size());
    line_offsets_.push_back(static_cast<std::uint32_t>(end) + 1);
  }

  lexemes_ = Lexer(bytes_, language).run();
  std::uint32_t number = 1;
  for (Lexeme& lexeme : lexemes_) {
    while (line_offsets_[number] <= lexeme.offset) ++number;
    lexeme.line = number;
  }
}

std::string_view SourceText::line(std::uint32_t number) const {
  if (number == 0 || number >= line_offsets_.size()) return {};
  const std::uint32_t start = line_offsets_[number - 1];
  std::string_view text = std::string_view(bytes_).substr(start, line_offsets_[number] - start - 1);
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::uint32_t SourceText::character_column(const Lexeme& lexeme) const {
  if (std::exchange(checked_line_, lexeme.line) != lexeme.line) {
    checked_line_is_ascii_ =
        std::ranges::all_of(line(lexeme.line), [](char c) { return (c & 0x80) == 0; });
  }
  if (checked_line_is_ascii_) return byte_column(lexeme);
  const std::string_view before = line(lexeme.line).substr(0, byte_column(lexeme) - 1);
  return static_cast<std::uint32_t>(count_characters(before)) + 1;
}

std::uint32_t SourceText::line_end(std::uint32_t lexeme) const {
  for (++lexeme; lexeme < lexemes_.size() && !lexemes_[lexeme].starts_line;) ++lexeme;
  return lexeme;
}

Token token_of(const SourceText& text, const Lexeme& lexeme, std::uint32_t index) {
  return {.text = text.text(lexeme),
          .symbol = lexeme.symbol,
          .space_before = lexeme.space_before,
          .use = {index, index + 1},
          .key = key_in_file(index)};
}

std::vector<Token> tokens_of(const SourceText& text) {
  std::vector<Token> tokens;
  for (const Lexeme& lexeme : text.lexemes()) {
    tokens.push_back(token_of(text, lexeme, static_cast<std::uint32_t>(tokens.size())));
  }
  return tokens;
}

}  // namespace mcdc::source
