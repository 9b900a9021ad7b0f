#include "source/written_arithmetic.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace mcdc::source {
namespace {

// Longer tests are not read: each operator searches all the tokens under it.
constexpr std::uint32_t kMostTokens = 1000;

std::optional<Operation::Kind> arithmetic_kind(std::string_view text) {
  using Kind = Operation::Kind;
  constexpr auto kKinds =
      std::to_array<std::pair<std::string_view, Kind>>({{"+", Kind::add},
                                                        {"-", Kind::subtract},
                                                        {"*", Kind::multiply},
                                                        {"/", Kind::divide},
                                                        {"%", Kind::remainder},
                                                        {"&", Kind::bit_and},
                                                        {"|", Kind::bit_or},
                                                        {"^", Kind::bit_xor},
                                                        {"<<", Kind::shift_left},
                                                        {">>", Kind::shift_right}});
  for (const auto& [spelling, kind] : kKinds) {
    if (spelling == text) return kind;
  }
  return {};
}

}  // namespace

std::optional<std::uint32_t> WrittenArithmetic::read(Span span) {
  span = syntax_.without_parentheses(span);
  if (span.empty() || span.end - span.begin > kMostTokens) return {};
  const std::vector<WrittenVariable> before = variables_;
  const std::optional<std::uint32_t> result = read_operators(span);
  // `sizeof a / sizeof *a` is one unknown, but `SIZE - 1` stays tied to `SIZE`.
  const bool is_step = syntax_.text(span.end - 1) == "1" && result;
  if ((!result || variables_.size() > before.size()) && !is_step && !meanings_.may_vary(span)) {
    variables_ = before;
    return variable(span);
  }
  return result;
}

std::optional<std::uint32_t> WrittenArithmetic::read_operators(Span span) {
  if (const std::uint32_t comma = syntax_.find(span, Symbol::comma); comma < span.end) {
    return read({comma + 1, span.end});
  }
  const std::uint32_t question = syntax_.find(span, Symbol::question);
  if (syntax_.find(span, Symbol::assign) < question) return variable(span);
  if (question < span.end) {
    const std::uint32_t colon = syntax_.matching_colon({question + 1, span.end});
    const auto test = read({span.begin, question});
    const auto then_arm = colon == question + 1 ? test : read({question + 1, colon});
    const auto else_arm = read({std::min(colon + 1, span.end), span.end});
    if (!test || !then_arm || !else_arm) return {};
    return arithmetic_.add(Operation::Kind::select, *test, *then_arm, *else_arm);
  }
  const std::vector<std::uint32_t> operators = syntax_.loosest_operators(span);
  return operators.empty() ? read_unary(span) : read_binary(span, operators.back());
}

std::optional<std::uint32_t> WrittenArithmetic::read_binary(Span span, std::uint32_t at) {
  using Kind = Operation::Kind;
  if (syntax_.text(at) == "as") return read_cast({at + 1, span.end}, {span.begin, at});
  const auto left = read({span.begin, at});
  const auto right = read({at + 1, span.end});
  if (!left || !right) return {};
  switch (const Symbol symbol = syntax_.symbol(at)) {
    case Symbol::and_and:
    case Symbol::or_or:
      return arithmetic_.logical(symbol == Symbol::or_or, *left, *right);
    case Symbol::equal:
      return arithmetic_.add(Kind::equal, *left, *right);
    case Symbol::not_equal:
      return arithmetic_.logical_not(arithmetic_.add(Kind::equal, *left, *right));
    case Symbol::less:
    case Symbol::less_equal:
      return arithmetic_.add(symbol == Symbol::less ? Kind::less : Kind::less_equal, *left, *right);
    case Symbol::greater:
    case Symbol::greater_equal:
      return arithmetic_.add(symbol == Symbol::greater ? Kind::less : Kind::less_equal, *right,
                             *left);
    default:
      const std::optional<Kind> kind = arithmetic_kind(syntax_.text(at));
      return kind ? std::optional(arithmetic_.add(*kind, *left, *right)) : std::nullopt;
  }
}

std::optional<std::uint32_t> WrittenArithmetic::read_unary(Span span) {
  const Symbol first = syntax_.symbol(span.begin);
  const Span rest{syntax_.next(span.begin), span.end};
  const bool is_qualified_name = std::ranges::all_of(syntax_.tokens(span), [](const Token& token) {
    return token.symbol == Symbol::identifier || token.symbol == Symbol::scope;
  });
  if (rest.empty() || is_qualified_name) {
    const std::optional<Number> number = literal(span.end - 1);
    return number ? arithmetic_.constant(*number) : variable(span);
  }
  if (first == Symbol::open_paren && !syntax_.ends_operand(rest.begin - 1)) {
    return read_cast(syntax_.inside(span.begin), rest);
  }
  const Span after{syntax_.next(rest.begin), span.end};
  if (syntax_.text(span.begin) == "cast" ||
      (syntax_.text(span.begin) == "static_cast" && syntax_.is_parenthesised(after))) {
    return read_cast({rest.begin + 1, after.begin - 1}, after);
  }
  if (syntax_.is_parenthesised(rest)) {
    const Span arguments = syntax_.inside(rest.begin);
    if (first == Symbol::transparent_word) {
      return read({arguments.begin, syntax_.find(arguments, Symbol::comma)});
    }
    if (first == Symbol::type_word) return read_cast({span.begin, rest.begin}, arguments);
  }
  if (first != Symbol::minus && first != Symbol::plus && first != Symbol::tilde &&
      first != Symbol::bang) {
    return variable(span);
  }
  const std::optional<std::uint32_t> operand = read(rest);
  if (!operand || first == Symbol::plus) return operand;
  if (first == Symbol::bang) return arithmetic_.logical_not(*operand);
  return first == Symbol::minus
             ? arithmetic_.add(Operation::Kind::subtract, arithmetic_.constant(0), *operand)
             : arithmetic_.add(Operation::Kind::bit_xor, arithmetic_.constant(-1), *operand);
}

std::optional<std::uint32_t> WrittenArithmetic::read_cast(Span type, Span operand) {
  const std::optional<ValueType> named = type.empty() ? std::nullopt : meanings_.type_named(type);
  const std::optional<std::uint32_t> value = read(operand);
  return named && value ? std::optional(arithmetic_.convert(*value, *named)) : std::nullopt;
}

std::optional<Number> WrittenArithmetic::literal(std::uint32_t at) const {
  const std::string_view text = syntax_.text(at);
  const ValueType plain = arithmetic_.int_type();
  if (syntax_.symbol(at) == Symbol::identifier) return meanings_.enumerator(at);
  if (text.size() == 3 && text[0] == '\'') return integer(text[1], plain);
  const std::optional<std::int64_t> value = syntax_.literal_value({at, at + 1});
  if (syntax_.symbol(at) != Symbol::number)
    return value ? std::optional(integer(*value, plain)) : std::nullopt;
  if (!value) {
    if (text.find_first_of(".eE") == std::string_view::npos || text.starts_with("0x")) return {};
    const bool is_float = text.ends_with('f') || text.ends_with('F');
    const ValueType type = is_float ? kSingleType : kDoubleType;
    return converted({type, 0, std::strtod(std::string(text).c_str(), nullptr)}, type);
  }
  // The first type that holds it, of those that its base and its suffix allow.
  const auto longs = std::ranges::count_if(text, [](char c) { return c == 'l' || c == 'L'; });
  const bool is_unsigned = text.find_first_of("uU") != std::string_view::npos;
  const std::array widths{plain.bits, meanings_.long_bits, 64U};
  for (const std::uint32_t bits : std::span(widths).subspan(std::min<std::size_t>(longs, 2))) {
    for (const auto kind : {ValueType::Kind::signed_integer, ValueType::Kind::unsigned_integer}) {
      const bool allowed =
          kind == ValueType::Kind::signed_integer ? !is_unsigned : is_unsigned || text[0] == '0';
      const Number number = integer(*value, {kind, bits, 0});
      if (allowed && number.bits == static_cast<std::uint64_t>(*value)) return number;
    }
  }
  return {};
}

std::uint32_t WrittenArithmetic::variable(Span span) {
  auto same = std::ranges::find_if(variables_, [&](const WrittenVariable& known) {
    return std::ranges::equal(syntax_.tokens(known.uses.front()), syntax_.tokens(span), {},
                              &Token::text, &Token::text);
  });
  if (same == variables_.end()) same = variables_.insert(same, {{}, meanings_.may_vary(span)});
  same->uses.push_back(span);
  return arithmetic_.add(Operation::Kind::variable,
                         static_cast<std::uint32_t>(same - variables_.begin()));
}

}  // namespace mcdc::source
