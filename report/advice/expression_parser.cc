#include "advice/expression_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "advice/arithmetic.h"
#include "notes/utf8.h"
#include "support/words.h"

namespace mcdc::advice {
namespace {

constexpr ValueType kIntType{ValueType::Kind::signed_integer, 32, 0};
constexpr ValueType kUnsignedType{ValueType::Kind::unsigned_integer, 32, 0};
constexpr ValueType kLongType{ValueType::Kind::signed_integer, 64, 0};

struct BinaryOperator {
  std::string_view spelling;
  int precedence = 0;
  Term::Op op = Term::Op::value;
  bool swapped = false;
};

constexpr int kLogicalPrecedence = 2;
// Longer spellings first.
constexpr std::array<BinaryOperator, 18> kBinaryOperators{{
    {"||", 1, Term::Op::bit_or},
    {"&&", 2, Term::Op::bit_and},
    {"==", 6, Term::Op::equal},
    {"!=", 6, Term::Op::not_equal},
    {"<=", 7, Term::Op::less_equal},
    {">=", 7, Term::Op::less_equal, true},
    {"<<", 8, Term::Op::shift_left},
    {">>", 8, Term::Op::shift_right},
    {"|", 3, Term::Op::bit_or},
    {"^", 4, Term::Op::bit_xor},
    {"&", 5, Term::Op::bit_and},
    {"<", 7, Term::Op::less},
    {">", 7, Term::Op::less, true},
    {"+", 9, Term::Op::add},
    {"-", 9, Term::Op::subtract},
    {"*", 10, Term::Op::multiply},
    {"/", 10, Term::Op::divide},
    {"%", 10, Term::Op::remainder},
}};

bool is_digit(char character) { return character >= '0' && character <= '9'; }
bool is_name_character(char character) {
  const int lower = character | 0x20;
  return is_digit(character) || character == '_' || (lower >= 'a' && lower <= 'z');
}

// Folds a step whose operands are constants, as a compiler would.
std::uint32_t folded(std::uint32_t index, TermPool& pool) {
  const Term term = pool[index];
  if (term.operand_count() == 0) return index;
  // The pool may have put a negation on top of the step that was asked for.
  const std::uint32_t left = pool[term.left].is_comparison() ? folded(term.left, pool) : term.left;
  const std::uint32_t right = term.operand_count() == 2 ? term.right : left;
  if (pool[left].op != Term::Op::constant || pool[right].op != Term::Op::constant) return index;
  const std::optional<Bits> value =
      compute(term, pool.terms(), pool[left].constant, pool[right].constant);
  return value ? pool.constant(term.type, *value) : index;
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, TermPool& pool) : text_(text), pool_(pool) {}

  std::vector<ExpressionNode> parse() {
    if (text_.size() > kLongestExpression) {
      throw SyntaxError(0, fmt::format("the expression is longer than the limit of {} bytes",
                                       kLongestExpression));
    }
    binary(1);
    if (at_ < text_.size()) fail("an operator");
    return std::move(nodes_);
  }

 private:
  using Kind = ExpressionNode::Kind;

  std::string_view rest() const { return text_.substr(at_); }
  void skip_space() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  [[noreturn]] void fail(std::string_view wanted) const {
    if (at_ == text_.size()) throw SyntaxError(at_, fmt::format("expected {} at the end", wanted));
    const std::string_view found =
        rest().substr(0, std::max(word().size(), character_size(rest())));
    throw SyntaxError(at_, fmt::format("expected {}, not `{}`", wanted, one_line(found)));
  }

  void refuse_side_effects() const {
    if (rest().starts_with("++") || rest().starts_with("--")) {
      throw SyntaxError(at_, fmt::format("`{}` would change a variable", rest().substr(0, 2)));
    }
  }

  std::size_t add(ExpressionNode node) {
    nodes_.push_back(node);
    return nodes_.size() - 1;
  }

  std::uint32_t apply(Term::Op op, ValueType type, std::uint32_t left, std::uint32_t right = 0) {
    return folded(pool_.apply(op, type, left, right), pool_);
  }
  std::uint32_t converted(std::uint32_t term, ValueType type) {
    return apply(Term::Op::convert, type, term);
  }
  std::uint32_t promoted(std::uint32_t term) {
    return pool_[term].type == kBooleanType ? converted(term, kIntType) : term;
  }

  std::uint32_t arithmetic(const BinaryOperator& binary, std::uint32_t left, std::uint32_t right) {
    left = promoted(left);
    right = promoted(right);
    if (binary.swapped) std::swap(left, right);
    Term step;
    step.op = binary.op;
    ValueType type = pool_[left].type;
    if (step.is_shift()) return apply(step.op, type, left, right);
    if (type == kIntType || pool_[right].type == kLongType) type = pool_[right].type;
    left = converted(left, type);
    right = converted(right, type);
    return apply(step.op, step.is_comparison() ? kBooleanType : type, left, right);
  }

  // Precedence climbing. It leaves no space after the expression.
  std::size_t binary(int weakest) {
    std::size_t left = unary();
    while (true) {
      skip_space();
      refuse_side_effects();
      const auto* const found = std::find_if(
          kBinaryOperators.begin(), kBinaryOperators.end(),
          [&](const BinaryOperator& known) { return rest().starts_with(known.spelling); });
      if (found == kBinaryOperators.end() || found->precedence < weakest) return left;
      at_ += found->spelling.size();
      const std::size_t right = binary(found->precedence + 1);
      ExpressionNode node{Kind::operand, 0, nodes_[left].begin, nodes_[right].end, left, right};
      if (found->precedence <= kLogicalPrecedence) {
        node.kind = found->op == Term::Op::bit_and ? Kind::conjunction : Kind::disjunction;
        const std::uint32_t first = truth_of(nodes_[left].term, pool_);
        node.term = apply(found->op, kBooleanType, first, truth_of(nodes_[right].term, pool_));
      } else {
        node.term = arithmetic(*found, nodes_[left].term, nodes_[right].term);
      }
      left = add(node);
    }
  }

  std::size_t unary() {
    skip_space();
    refuse_side_effects();
    const std::size_t begin = at_;
    if (rest().find_first_of("(!~-+") != 0) {
      const std::uint32_t term = primary();
      return add({Kind::operand, term, begin, at_});
    }
    if (++depth_ > kDeepestNesting) {
      throw SyntaxError(at_, fmt::format("nested deeper than the limit of {}", kDeepestNesting));
    }
    const char sign = text_[at_++];
    const std::size_t inner = sign == '(' ? binary(1) : unary();
    --depth_;
    ExpressionNode node{Kind::operand, nodes_[inner].term, begin, nodes_[inner].end, inner};
    if (sign == '(') {
      if (!rest().starts_with(')')) fail("`)`");
      node.kind = Kind::parentheses;
      node.end = ++at_;
    } else if (sign == '!') {
      node.kind = Kind::negation;
      node.term = apply(Term::Op::bit_not, kBooleanType, truth_of(node.term, pool_));
    } else {
      node.term = promoted(node.term);
      const Term::Op op = sign == '-' ? Term::Op::negate : Term::Op::bit_not;
      if (sign != '+') node.term = apply(op, pool_[node.term].type, node.term);
    }
    return add(node);
  }

  // A number, or a name with any members: `door->lock.state`.
  std::string_view word() const {
    std::string_view ahead = rest();
    while (!ahead.empty() && is_name_character(ahead.front())) {
      ahead.remove_prefix(1);
      const std::size_t link = ahead.starts_with('.') ? 1 : ahead.starts_with("->") ? 2 : 0;
      if (link < ahead.size() && is_name_character(ahead[link])) ahead.remove_prefix(link);
    }
    return rest().substr(0, rest().size() - ahead.size());
  }

  std::uint32_t primary() {
    if (rest().size() >= 3 && rest()[0] == '\'' && rest()[2] == '\'' && rest()[1] >= ' ' &&
        rest()[1] <= '~' && rest()[1] != '\\') {
      at_ += 3;
      return pool_.constant(kIntType, static_cast<Bits>(text_[at_ - 2]));
    }
    const std::string_view spelled = word();
    if (spelled.empty()) fail("a name, a number or `(`");
    const std::uint32_t term = is_digit(spelled.front()) ? number(spelled) : variable(spelled);
    at_ += spelled.size();
    return term;
  }

  std::uint32_t variable(std::string_view name) {
    if (name == "true" || name == "false" || name == "NULL") {
      return pool_.constant(kIntType, name == "true" ? 1 : 0);
    }
    const auto [place, is_new] = variables_.try_emplace(name);
    if (is_new) place->second = pool_.value(kIntType, std::string(name));
    return place->second;
  }

  // With the type that C gives it, where `int` has 32 bits.
  std::uint32_t number(std::string_view digits) {
    const std::string_view spelled = digits;
    const bool suffixed = (digits.back() | 0x20) == 'u';
    if (suffixed) digits.remove_suffix(1);
    const int prefix = digits.size() > 2 && digits[0] == '0' ? digits[1] | 0x20 : 0;
    const int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : digits[0] == '0' ? 8 : 10;
    if (base == 16 || base == 2) digits.remove_prefix(2);
    std::uint32_t value = 0;
    const char* const end = digits.data() + digits.size();
    const std::from_chars_result read = std::from_chars(digits.data(), end, value, base);
    if (read.ptr != end || read.ec != std::errc()) {
      throw SyntaxError(at_, fmt::format("`{}` is not an integer of up to 32 bits", spelled));
    }
    if (suffixed) return pool_.constant(kUnsignedType, value);
    if (value < top_bit(kIntType)) return pool_.constant(kIntType, value);
    return pool_.constant(base == 10 ? kLongType : kUnsignedType, value);
  }

  std::string_view text_;
  TermPool& pool_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::vector<ExpressionNode> nodes_;
  std::map<std::string_view, std::uint32_t> variables_;
};

}  // namespace

std::uint32_t truth_of(std::uint32_t term, TermPool& pool) {
  const ValueType type = pool[term].type;
  if (type == kBooleanType) return term;
  return folded(pool.apply(Term::Op::not_equal, kBooleanType, term, pool.constant(type, 0)), pool);
}

std::vector<ExpressionNode> parse_expression(std::string_view text, TermPool& pool) {
  return ExpressionParser(text, pool).parse();
}

}  // namespace mcdc::advice
