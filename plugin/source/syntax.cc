#include "source/syntax.h"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace mcdc::source {
namespace {

constexpr std::uint32_t kLongStatement = 256;
// A row of `while (busy);` looks like the ends of nested `do` loops, and each would search it all.
constexpr int kDeepestUnbracedLoops = 32;

std::optional<std::int64_t> integer_value(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == '\'' || c == '_'; });
  int base = digits.size() > 1 && digits[0] == '0' ? 8 : 10;
  std::size_t start = 0;
  if (base == 8 && std::string_view("xXbB").find(digits[1]) != std::string_view::npos) {
    base = digits[1] == 'x' || digits[1] == 'X' ? 16 : 2;
    start = 2;
  }
  std::int64_t value = 0;
  const auto [rest, error] =
      std::from_chars(digits.data() + start, digits.data() + digits.size(), value, base);
  const bool plain = std::string_view(rest).find_first_not_of("uUlL") == std::string_view::npos;
  return error == std::errc{} && plain ? std::optional(value) : std::nullopt;
}

}  // namespace

Syntax::Syntax(std::vector<Token> tokens, Language language, Hints hints)
    : tokens_(std::move(tokens)),
      language_(language),
      hints_(std::move(hints)),
      partner_(tokens_.size()),
      enclosing_(tokens_.size()) {
  std::iota(partner_.begin(), partner_.end(), 0);
  std::uint32_t open = kOutermost;
  for (std::uint32_t at = 0; at < size(); ++at) {
    if (is_closing(symbol(at)) && open != kOutermost) {
      std::swap(partner_[at], partner_[open]);
      open = enclosing_[open];
    }
    enclosing_[at] = open;
    if (is_opening(symbol(at))) open = at;
  }
  // From here on, every bracket has a partner.
  for (std::uint32_t at = 0; at < size(); ++at) {
    const bool is_bracket = is_opening(symbol(at)) || is_closing(symbol(at));
    if (is_bracket && partner_[at] == at) tokens_[at].symbol = Symbol::other;
    if (enclosing_[at] != kOutermost && partner_[enclosing_[at]] == enclosing_[at])
      enclosing_[at] = kOutermost;
  }
}

std::uint32_t Syntax::next(std::uint32_t at) const {
  const Symbol here = symbol(at);
  if (is_opening(here)) return partner(at) + 1;
  if (here == Symbol::operator_word && !is_opening(symbol(at + 1))) return at + 2;
  if (here == Symbol::less && !is_binary_operator(at)) return past_template_arguments(at);
  return at + 1;
}

std::uint32_t Syntax::past_template_arguments(std::uint32_t less) const {
  int depth = 0;
  for (std::uint32_t at = less; at < size(); at = partner(at) + 1) {
    const Symbol here = symbol(at);
    if (here == Symbol::semicolon || is_closing(here)) break;
    depth -= templates_closed_by(at);
    if (depth <= 0) return at + 1;
  }
  return less + 1;
}

std::uint32_t Syntax::before_template_arguments(std::uint32_t last) const {
  int depth = 0;
  for (std::uint32_t at = last; at < size() && !ends_statement(at); at = partner(at) - 1) {
    if (is_opening(symbol(at))) break;
    depth += templates_closed_by(at);
    if (depth <= 0) return at == last ? last : at - 1;
  }
  return last;
}

int Syntax::templates_closed_by(std::uint32_t at) const {
  const Symbol here = symbol(at);
  if (here == Symbol::less) return is_binary_operator(at) ? 0 : -1;
  return here == Symbol::shift_right ? 2 : static_cast<int>(here == Symbol::greater);
}

std::uint32_t Syntax::find(Span span, Symbol wanted) const {
  std::uint32_t at = span.begin;
  while (at < span.end && symbol(at) != wanted) at = next(at);
  return std::min(at, span.end);
}

std::uint32_t Syntax::matching_colon(Span span) const {
  int open = 0;
  for (std::uint32_t at = span.begin; at < span.end; at = next(at)) {
    if (symbol(at) == Symbol::question) ++open;
    if (symbol(at) == Symbol::colon && open-- == 0) return at;
  }
  return span.end;
}

Span Syntax::without_parentheses(Span span) const {
  // Those of a statement expression, `({ ... })`, are part of it.
  while (is_parenthesised(span) && symbol(span.begin + 1) != Symbol::open_brace)
    span = inside(span.begin);
  return span;
}

bool Syntax::is_cast(std::uint32_t open) const {
  if (language_ == Language::d || language_ == Language::rust) return text(open - 1) == "cast";
  const Symbol before = symbol(open - 1);
  if (before == Symbol::identifier || before == Symbol::unevaluated_word) return false;
  const Span type = inside(open);
  if (type.empty()) return false;
  if (symbol(type.end - 1) == Symbol::star || symbol(type.end - 1) == Symbol::type_word)
    return true;
  if (symbol(type.end - 1) != Symbol::identifier) return false;
  const Symbol after = symbol(type.end + 1);
  if (before < Symbol::if_word && (after == Symbol::identifier || after == Symbol::number))
    return true;
  if (type.end - type.begin == 1) return hints_.names_type && hints_.names_type(text(type.begin));
  return symbol(type.end - 2) == Symbol::type_word || text(type.end - 2) == "enum";
}

bool Syntax::ends_operand(std::uint32_t at) const {
  while (symbol(at) == Symbol::increment) --at;
  switch (symbol(at)) {
    case Symbol::identifier:
    case Symbol::number:
    case Symbol::quoted:
    case Symbol::literal_word:
    case Symbol::close_bracket:
    case Symbol::close_brace:
      return true;
    case Symbol::type_word:
      return language_ == Language::rust || language_ == Language::d;  // `x as u8`, `to!int`
    case Symbol::close_paren:
      return !is_cast(partner(at));
    case Symbol::greater:
      return language_ == Language::cxx && !may_be_operator(at);
    default:
      return text(at) == "?" && language_ == Language::rust;
  }
}

// Tells `a < b` from `list<b>`, and `a && b` from `T&& b`.
bool Syntax::may_be_operator(std::uint32_t at) const {
  if (language_ == Language::cxx) {
    const auto known = hints_.is_operator ? hints_.is_operator(tokens_[at]) : std::nullopt;
    if (known) return *known;
    return tokens_[at].space_before && at + 1 < size() && tokens_[at + 1].space_before;
  }
  if (language_ != Language::rust || symbol(at) != Symbol::less) return true;
  // In an expression Rust wants `::<`. Elsewhere a `<` opens a type's arguments, and by a
  // convention that the compiler enforces with a warning, types are in camel case.
  const std::string_view name = text(at - 1);
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const bool camel_case = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' &&
                          std::ranges::any_of(name, is_lower) && !tokens_[at].space_before;
  return !camel_case && text(at - 2) != "fn" && name != "impl";
}

bool Syntax::is_binary_operator(std::uint32_t at) const {
  const Symbol here = symbol(at);
  if (precedence(at) == 0) return false;
  const bool ambiguous = here == Symbol::less || here == Symbol::greater ||
                         here == Symbol::and_and || here == Symbol::ampersand;
  if (ambiguous && language_ == Language::cxx) return may_be_operator(at);
  if (language_ == Language::cxx && here != Symbol::plus && here != Symbol::minus &&
      here != Symbol::star && here != Symbol::tilde) {
    return true;
  }
  return ends_operand(at - 1) && (!ambiguous || may_be_operator(at));
}

// Higher binds tighter; 0 if it is no binary operator.
int Syntax::precedence(std::uint32_t at) const {
  const Symbol here = symbol(at);
  const bool rust = language_ == Language::rust;
  if (is_comparison(here)) return rust ? 3 : is_equality(here) ? 7 : 8;
  switch (here) {
    case Symbol::or_or:
      return 1;
    case Symbol::and_and:
      return 2;
    case Symbol::pipe:
      return 4;
    case Symbol::caret:
      return 5;
    case Symbol::ampersand:
      return 6;
    case Symbol::shift_right:
      return 9;
    case Symbol::plus:
    case Symbol::minus:
      return 10;
    case Symbol::tilde:
      return language_ == Language::d ? 10 : 0;
    case Symbol::star:
    case Symbol::slash:
      return 11;
    case Symbol::arithmetic:
      return text(at) == "%" ? 11 : text(at) == "as" ? 12 : 9;
    default:
      return 0;
  }
}

std::vector<std::uint32_t> Syntax::loosest_operators(Span span) const {
  std::vector<std::uint32_t> loosest;
  for (std::uint32_t at = next(span.begin); at + 1 < span.end; at = next(at)) {
    if (!is_binary_operator(at) || (!loosest.empty() && loosest.back() + 1 == at)) continue;
    const int found = precedence(at);
    if (!loosest.empty() && found < precedence(loosest.front())) loosest.clear();
    if (loosest.empty() || found == precedence(loosest.front())) loosest.push_back(at);
  }
  return loosest;
}

std::optional<std::int64_t> Syntax::literal_value(Span span) const {
  span = without_parentheses(span);
  if (span.empty()) return {};
  if (symbol(span.begin) == Symbol::minus) {
    const auto value = literal_value({span.begin + 1, span.end});
    return value ? std::optional(-*value) : std::nullopt;
  }
  if (symbol(span.begin) == Symbol::open_paren && is_cast(span.begin)) {
    // A cast may narrow, which leaves only these two as they are.
    const auto value = literal_value({next(span.begin), span.end});
    return value && *value >= 0 && *value <= 1 ? value : std::nullopt;
  }
  if (span.end - span.begin != 1) return {};
  const std::string_view word = text(span.begin);
  if (symbol(span.begin) == Symbol::number) return integer_value(word);
  if (word == "true") return 1;
  if (word == "false" || word == "nullptr" || word == "__null" || word == "null") return 0;
  return {};
}

bool Syntax::ends_statement(std::uint32_t at) const {
  if (symbol(at) != Symbol::close_brace) return symbol(at) == Symbol::semicolon;
  const Symbol after = symbol(at + 1);
  const bool attribute = after == Symbol::open_bracket && symbol(at + 2) == Symbol::open_bracket;
  return is_word(after) || (language_ == Language::cxx &&
                            (attribute || after == Symbol::tilde || after == Symbol::scope));
}

Span Syntax::statement_around(std::uint32_t at) const {
  while (enclosing_[at] != kOutermost && symbol(enclosing_[at]) != Symbol::open_brace) {
    at = enclosing_[at];
  }
  const auto known = long_statements_.upper_bound({enclosing_[at], at});
  if (known != long_statements_.end() && known->first.first == enclosing_[at] &&
      known->second.contains(at)) {
    return known->second;
  }
  const Span block = enclosing_[at] == kOutermost ? Span{0, size()} : inside(enclosing_[at]);
  Span statement{std::min(at, partner(at)), std::max(at, partner(at)) + 1};
  while (statement.begin > block.begin && !ends_statement(statement.begin - 1)) {
    statement.begin = partner(statement.begin - 1);
  }
  while (statement.end < block.end && !ends_statement(statement.end - 1)) {
    statement.end = partner(statement.end) + 1;
  }
  if (statement.end - statement.begin > kLongStatement)
    long_statements_.emplace(std::pair(enclosing_[at], statement.end), statement);
  return statement;
}

std::optional<std::uint32_t> Syntax::do_of(std::uint32_t while_word) const {
  const auto ends_do = [&](std::uint32_t at) {
    return symbol(at) == Symbol::while_word && symbol(next(at + 1)) == Symbol::semicolon;
  };
  if (!ends_do(while_word) || while_word == 0 || !ends_statement(while_word - 1)) return {};
  // The body is a block, or one statement, which may hold further `do` loops and `else` arms.
  int inner = 0;
  for (std::uint32_t at = partner(while_word - 1) - 1; at < size(); at = partner(at) - 1) {
    if (symbol(at) == Symbol::do_word && inner-- == 0) return at;
    if (ends_do(at) && ++inner == kDeepestUnbracedLoops) break;
    const bool continues = text(at + 1) == "else" || ends_do(at + 1);
    if (is_opening(symbol(at)) || (ends_statement(at) && !continues)) break;
  }
  return {};
}

}  // namespace mcdc::source
