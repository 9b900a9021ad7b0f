#include "review/outline.h"

#include <algorithm>
#include <utility>

namespace mcdc::review {
namespace {

using notes::Position;

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Outline scan() {
    while (at_ < source_.size()) {
      const char next = source_[at_];
      if (rest().starts_with("//") || rest().starts_with("/*")) {
        read_comment();
      } else if (rest().starts_with("\\\n")) {
        advance(2);
      } else if (static_cast<unsigned char>(next) <= ' ') {
        if (next == '\n') in_directive_ = false;
        advance(1);
      } else if (in_directive_ || (next == '#' && last_code_line_ != position_.line)) {
        in_directive_ = true;
        advance(token_size());
      } else {
        read_code();
      }
    }
    return std::move(outline_);
  }

 private:
  struct Block {
    std::size_t statement = 0;
    int outer_parentheses = 0;
  };

  std::string_view rest() const { return source_.substr(at_); }

  void advance(std::size_t size) {
    for (const char byte : source_.substr(at_, size)) {
      if (byte == '\n') {
        position_ = {position_.line + 1, 1};
      } else if ((byte & 0xc0) != 0x80) {
        ++position_.column;
      }
    }
    at_ = std::min(source_.size(), at_ + size);
  }

  // Whether this letter is the end of a name, as in PRIxPTR"(", and not of a literal's prefix.
  bool ends_name() const {
    std::size_t begin = at_;
    while (begin > 0 && is_word_character(source_[begin - 1])) --begin;
    const std::string_view before = source_.substr(begin, at_ - begin);
    return !before.empty() && before != "u8" && before != "u" && before != "U" && before != "L";
  }

  // A literal, which may hold what looks like a comment or a bracket, or else one byte.
  std::size_t token_size() const {
    const std::string_view text = rest();
    if (text.starts_with("R\"") && !ends_name()) {
      const std::size_t open = text.substr(0, kLongestRawPrefix).find('(');
      if (open == std::string_view::npos) return 1;
      const std::string closing = ')' + std::string(text.substr(2, open - 2)) + '"';
      const std::size_t close = text.find(closing, open);
      return close == std::string_view::npos ? text.size() : close + closing.size();
    }
    if (text.starts_with('\'')) {  // unless it is a digit separator or a lifetime
      const std::size_t close = text.starts_with("'\\") ? 3 : 2;
      return close < text.size() && text[close] == '\'' ? close + 1 : 1;
    }
    if (!text.starts_with('"')) return 1;
    std::size_t size = 1;
    while (size < text.size() && text[size] != '"' && text[size] != '\n') {
      size += text[size] == '\\' ? 2 : 1;
    }
    return size < text.size() && text[size] == '"' ? size + 1 : size;
  }

  void read_comment() {
    const bool is_line = rest().starts_with("//");
    const std::string_view after = rest().substr(2);
    const std::string_view text = after.substr(0, after.find(is_line ? "\n" : "*/"));
    const bool trails = last_code_line_ == position_.line;
    if (is_line && !trails && continues_comment()) {
      outline_.comments.back().text.append("\n").append(text);
    } else {
      outline_.comments.push_back({position_, std::string(text), trails, 0});
    }
    line_comment_on_ = is_line ? position_.line : 0;
    advance(text.size() + (is_line ? 2 : 4));
  }

  bool continues_comment() const {
    if (line_comment_on_ == 0 || line_comment_on_ + 1 != position_.line) return false;
    const Comment& last = outline_.comments.back();
    return !last.trails || last.begin.column == position_.column;
  }

  void read_code() {
    last_code_line_ = position_.line;
    for (; comments_placed_ < outline_.comments.size(); ++comments_placed_) {
      Comment& comment = outline_.comments[comments_placed_];
      comment.next_code_line = position_.line;
      if (comment.begin.line == position_.line) comment.trails = false;
    }
    if (!in_statement_) {
      in_statement_ = true;
      statement_begin_ = position_;
      statement_offset_ = at_;
    }
    const char token = source_[at_];
    advance(token_size());
    if (token == '(') ++parentheses_;
    if (token == ')' && parentheses_ > 0) --parentheses_;
    if (token == '{')
      blocks_.push_back({outline_.statements.size(), std::exchange(parentheses_, 0)});
    if (token == '}' && !blocks_.empty()) {
      outline_.statements[blocks_.back().statement].closing_line = position_.line;
      parentheses_ = blocks_.back().outer_parentheses;
      blocks_.pop_back();
    }
    if (token == '{' || token == '}' || (token == ';' && parentheses_ == 0)) {
      outline_.statements.push_back({{statement_begin_, position_},
                                     source_.substr(statement_offset_, at_ - statement_offset_),
                                     std::nullopt});
      in_statement_ = false;
    }
  }

  static constexpr std::size_t kLongestRawPrefix = 19;  // R", 16 characters and (

  std::string_view source_;
  std::size_t at_ = 0;
  Position position_{1, 1};
  Outline outline_;

  bool in_directive_ = false;
  std::uint32_t last_code_line_ = 0;
  std::uint32_t line_comment_on_ = 0;
  std::size_t comments_placed_ = 0;

  bool in_statement_ = false;
  Position statement_begin_;
  std::size_t statement_offset_ = 0;
  int parentheses_ = 0;
  std::vector<Block> blocks_;
};

}  // namespace

Outline outline_of(std::string_view source) { return Scanner(source).scan(); }

std::vector<Statement>::const_iterator statement_reaching(const Outline& outline,
                                                          std::uint32_t line) {
  return std::partition_point(
      outline.statements.begin(), outline.statements.end(),
      [line](const Statement& statement) { return statement.range.end.line < line; });
}

notes::Range code_beside(const Outline& outline, const Comment& comment) {
  notes::Range beside{comment.begin, comment.begin};
  const std::uint32_t line = comment.trails ? comment.begin.line : comment.next_code_line;
  for (auto statement = statement_reaching(outline, line);
       statement != outline.statements.end() && statement->range.begin.line <= line; ++statement) {
    if (comment.trails) {
      beside.begin = std::min(beside.begin, statement->range.begin);
    } else {
      beside.end = std::max(beside.end, statement->range.end);
    }
  }
  return beside;
}

}  // namespace mcdc::review
