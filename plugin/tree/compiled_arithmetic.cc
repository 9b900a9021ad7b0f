#include "tree/compiled_arithmetic.h"

#include "front_end.h"

namespace mcdc {
namespace {

std::optional<ValueType> number_type(tree type) {
  using Kind = ValueType::Kind;
  if (type == nullptr) return {};
  if (TREE_CODE(type) == BOOLEAN_TYPE) return ValueType{};
  if (SCALAR_FLOAT_TYPE_P(type)) return TYPE_PRECISION(type) <= 32 ? kSingleType : kDoubleType;
  if (TREE_CODE(type) == NULLPTR_TYPE) type = ptr_type_node;
  if ((!INTEGRAL_TYPE_P(type) && !POINTER_TYPE_P(type)) || TYPE_PRECISION(type) > 64) return {};
  return ValueType{POINTER_TYPE_P(type)  ? Kind::pointer
                   : TYPE_UNSIGNED(type) ? Kind::unsigned_integer
                                         : Kind::signed_integer,
                   TYPE_PRECISION(type), 0};
}

std::optional<source::Number> number_of(tree constant) {
  if (TREE_CODE(constant) == CONST_DECL && DECL_INITIAL(constant) != nullptr)
    constant = DECL_INITIAL(constant);
  std::optional<ValueType> type = number_type(TREE_TYPE(constant));
  if (type && TREE_CODE(constant) == INTEGER_CST) {
    return source::integer(static_cast<std::int64_t>(TREE_INT_CST_LOW(constant)), *type);
  }
  if (!type || TREE_CODE(constant) != REAL_CST) return {};
  std::array<char, 64> digits{};
  real_to_hexadecimal(digits.data(), &TREE_REAL_CST(constant), digits.size(), 0, 1);
  return source::Number{*type, 0, std::strtod(digits.data(), nullptr)};
}

tree type_spelled(const source::Syntax& syntax, const Scope& scope, source::Span span) {
  const auto count = [&](std::string_view word) {
    return std::ranges::count(syntax.tokens(span), word, &source::Token::text);
  };
  if (syntax.symbol(span.end - 1) == source::Symbol::star) return ptr_type_node;
  if (syntax.symbol(span.end - 1) == source::Symbol::identifier) {
    tree named = scope.declaration(span.end - 1);
    return named != nullptr && TREE_CODE(named) == TYPE_DECL ? TREE_TYPE(named) : nullptr;
  }
  if (count("bool") + count("_Bool") > 0) return boolean_type_node;
  if (preprocessor() == nullptr || count("__int128") > 0) return nullptr;
  if (count("float") + count("double") > 0)
    return count("float") > 0 ? float_type_node : double_type_node;
  if (count("char") > 0 && count("signed") + count("unsigned") == 0) return char_type_node;
  tree type = count("char") > 0    ? signed_char_type_node
              : count("short") > 0 ? short_integer_type_node
              : count("long") > 1  ? long_long_integer_type_node
              : count("long") > 0  ? long_integer_type_node
                                   : integer_type_node;
  return count("unsigned") > 0 ? unsigned_type_for(type) : type;
}

std::optional<source::Operation::Kind> operation_kind(tree_code code) {
  using Kind = source::Operation::Kind;
  constexpr auto kKinds =
      std::to_array<std::pair<tree_code, Kind>>({{PLUS_EXPR, Kind::add},
                                                 {MINUS_EXPR, Kind::subtract},
                                                 {MULT_EXPR, Kind::multiply},
                                                 {TRUNC_DIV_EXPR, Kind::divide},
                                                 {RDIV_EXPR, Kind::divide},
                                                 {TRUNC_MOD_EXPR, Kind::remainder},
                                                 {BIT_AND_EXPR, Kind::bit_and},
                                                 {BIT_IOR_EXPR, Kind::bit_or},
                                                 {BIT_XOR_EXPR, Kind::bit_xor},
                                                 {TRUTH_XOR_EXPR, Kind::bit_xor},
                                                 {LSHIFT_EXPR, Kind::shift_left},
                                                 {RSHIFT_EXPR, Kind::shift_right},
                                                 {LT_EXPR, Kind::less},
                                                 {UNLT_EXPR, Kind::less},
                                                 {LE_EXPR, Kind::less_equal},
                                                 {UNLE_EXPR, Kind::less_equal},
                                                 {EQ_EXPR, Kind::equal}});
  for (const auto& [known, kind] : kKinds) {
    if (known == code) return kind;
  }
  return {};
}

}  // namespace

source::Meanings meanings_in(const source::Syntax& syntax, const Scope& scope) {
  return {.type_named =
              [&](source::Span span) { return number_type(type_spelled(syntax, scope, span)); },
          .enumerator = [&](std::uint32_t token) -> std::optional<source::Number> {
            tree named = scope.declaration(token);
            if (named == nullptr || TREE_CODE(named) != CONST_DECL) return {};
            const std::optional<source::Number> number = number_of(named);
            const ValueType plain = *number_type(integer_type_node);
            const bool is_int = number && source::converted(*number, plain).bits == number->bits;
            return is_int ? source::converted(*number, plain) : number;
          },
          .may_vary = [&](source::Span span) { return scope.may_vary(span); },
          .long_bits = TYPE_PRECISION(long_integer_type_node)};
}

std::optional<std::uint32_t> CompiledArithmetic::read(tree node) {
  const std::optional<ValueType> type = number_type(TREE_TYPE(node));
  if (!type) return {};
  if (const std::optional<source::Number> number = number_of(node))
    return arithmetic_.constant(*number);
  const std::optional<std::uint32_t> result = read_operation(node);
  return result ? std::optional(arithmetic_.convert(*result, *type)) : std::nullopt;
}

std::optional<std::uint32_t> CompiledArithmetic::read_operation(tree node) {
  using Kind = source::Operation::Kind;
  const tree_code code = TREE_CODE(node);
  if (tree inner = passed_on(node)) return read(inner);
  if (code == BIT_FIELD_REF) return read_bit_field(node);
  if (code == COND_EXPR) {
    const auto test = read(COND_EXPR_COND(node));
    const auto then_arm = read(COND_EXPR_THEN(node));
    const auto else_arm = read(COND_EXPR_ELSE(node));
    if (!test || !then_arm || !else_arm) return {};
    return arithmetic_.add(Kind::select, *test, *then_arm, *else_arm);
  }
  if (BINARY_CLASS_P(node) || (truth_value_p(code) && code != TRUTH_NOT_EXPR))
    return read_binary(node);
  if (!UNARY_CLASS_P(node) && !is_conversion(node) && code != TRUTH_NOT_EXPR)
    return read_variable(node);

  const std::optional<std::uint32_t> operand = read(TREE_OPERAND(node, 0));
  if (!operand || is_conversion(node) || code == FLOAT_EXPR || code == FIX_TRUNC_EXPR)
    return operand;
  if (code == TRUTH_NOT_EXPR || TREE_CODE(TREE_TYPE(node)) == BOOLEAN_TYPE)
    return arithmetic_.logical_not(*operand);
  if (code == BIT_NOT_EXPR)
    return arithmetic_.add(Kind::bit_xor, arithmetic_.constant(-1), *operand);
  const std::uint32_t zero = arithmetic_.constant(0);
  const std::uint32_t negated = arithmetic_.add(Kind::subtract, zero, *operand);
  if (code == NEGATE_EXPR) return negated;
  if (code != ABS_EXPR && code != ABSU_EXPR) return {};
  return arithmetic_.add(Kind::select, arithmetic_.add(Kind::less, *operand, zero), negated,
                         *operand);
}

std::optional<std::uint32_t> CompiledArithmetic::read_binary(tree node) {
  using Kind = source::Operation::Kind;
  tree_code code = TREE_CODE(node);
  auto left = read(TREE_OPERAND(node, 0));
  auto right = read(TREE_OPERAND(node, 1));
  if (!left || !right) return {};
  if (Core{node}.is_junction())
    return arithmetic_.logical(Core{node}.is_disjunction(), *left, *right);
  if (code == NE_EXPR) return arithmetic_.logical_not(arithmetic_.add(Kind::equal, *left, *right));
  if (code == MIN_EXPR || code == MAX_EXPR) {
    const std::uint32_t less = arithmetic_.add(Kind::less, *left, *right);
    if (code == MAX_EXPR) std::swap(left, right);
    return arithmetic_.add(Kind::select, less, *left, *right);
  }
  if (code == GT_EXPR || code == GE_EXPR || code == UNGT_EXPR || code == UNGE_EXPR) {
    code = swap_tree_comparison(code);
    std::swap(left, right);
  }
  const std::optional<Kind> kind = operation_kind(code);
  return kind ? std::optional(arithmetic_.add(*kind, *left, *right)) : std::nullopt;
}

// Tells `p->next->ok` from `p->ok`, and `f(x)` from `f(f(x))`.
bool CompiledArithmetic::has_all_parts(source::Span written, tree node) const {
  const source::Syntax& syntax = region_.syntax();
  const std::vector<std::string_view> mentions = mentions_in(node);
  std::map<std::string_view, std::ptrdiff_t> steps;
  for (std::uint32_t at = written.begin; at < written.end; ++at) {
    if (syntax.symbol(at) == source::Symbol::unevaluated_word) at = syntax.next(at + 1) - 1;
    if (syntax.symbol(at) != source::Symbol::identifier) continue;
    const bool is_member = syntax.symbol(at - 1) == source::Symbol::member;
    if (!is_member && !scope_.may_vary({at, at + 1})) continue;
    if (std::ranges::count(mentions, syntax.text(at)) == 0) return false;
    if (is_member || syntax.symbol(at + 1) == source::Symbol::open_paren) ++steps[syntax.text(at)];
  }
  return std::ranges::all_of(steps, [&](const auto& step) {
    return std::ranges::count(mentions, step.first) == step.second;
  });
}

// The variable that has the tree's names; of several, as `v[0]` and `v[1]`, the one at its place.
std::optional<std::uint32_t> CompiledArithmetic::read_variable(tree node) {
  const source::Syntax& syntax = region_.syntax();
  Names written;
  std::vector<Names> names;
  for (const source::WrittenVariable& variable : variables_) {
    names.push_back(names_in(syntax, variable.uses.front()));
    written.insert(written.end(), names.back().begin(), names.back().end());
  }
  // A tree has names that nobody wrote, and lacks those of constants and types.
  Names compiled = names_in(node);
  std::erase_if(compiled,
                [&](std::string_view name) { return std::ranges::count(written, name) == 0; });
  if (compiled.empty()) return {};
  const source::Span caret =
      EXPR_HAS_LOCATION(node) ? region_.tokens_at(EXPR_LOCATION(node)) : source::Span{};

  std::optional<std::uint32_t> best;
  std::pair<bool, std::size_t> best_distance;
  bool is_tied = false;
  for (std::uint32_t index = 0; index < variables_.size(); ++index) {
    if (!std::ranges::includes(names[index], compiled) ||
        !has_all_parts(variables_[index].uses.front(), node))
      continue;
    const bool is_here = !caret.empty() &&
                         std::ranges::any_of(variables_[index].uses,
                                             [&](source::Span use) { return use.contains(caret); });
    const source::Span first = variables_[index].uses.front();
    const bool is_name = first.end == first.begin + 1;
    const std::pair distance{DECL_P(node) ? !is_name : !is_here, names[index].size()};
    is_tied = best && (distance == best_distance || (is_tied && best_distance < distance));
    if (!best || distance < best_distance)
      std::tie(best, best_distance) = std::pair(index, distance);
  }
  if (!best || is_tied) return {};
  return variable(*best, TREE_TYPE(node));
}

// To compare a bit-field with a constant, GCC masks the word around it. This is that word, with
// its other bits clear.
std::optional<std::uint32_t> CompiledArithmetic::read_bit_field(tree word) {
  using Kind = source::Operation::Kind;
  tree record = TREE_TYPE(TREE_OPERAND(word, 0));
  if (!RECORD_OR_UNION_TYPE_P(record) || variables_.empty()) return {};
  const auto size = static_cast<HOST_WIDE_INT>(bit_field_size(word).to_constant());
  const auto start = static_cast<HOST_WIDE_INT>(bit_field_offset(word).to_constant());
  std::optional<std::uint32_t> found;
  for (std::uint32_t index = 0; index < variables_.size(); ++index) {
    const std::string_view member = region_.syntax().text(variables_[index].uses.front().end - 1);
    for (tree field = TYPE_FIELDS(record); field != nullptr; field = DECL_CHAIN(field)) {
      if (TREE_CODE(field) != FIELD_DECL || DECL_BIT_FIELD_TYPE(field) == nullptr ||
          name_of(field) != member)
        continue;
      const HOST_WIDE_INT offset = int_bit_position(field) - start;
      const HOST_WIDE_INT width = tree_to_shwi(DECL_SIZE(field));
      if (offset < 0 || offset + width > size) continue;
      const std::optional<std::uint32_t> value = variable(index, TREE_TYPE(field));
      if (found || !value) return {};
      const std::uint32_t bits = arithmetic_.convert(
          *value, {ValueType::Kind::unsigned_integer, static_cast<std::uint32_t>(width), 0});
      found = arithmetic_.add(
          Kind::shift_left, arithmetic_.convert(bits, {ValueType::Kind::unsigned_integer, 64, 0}),
          arithmetic_.constant(BYTES_BIG_ENDIAN ? size - offset - width : offset));
    }
  }
  return found;
}

std::optional<std::uint32_t> CompiledArithmetic::variable(std::uint32_t index, tree type) {
  std::optional<ValueType> number = number_type(type);
  if (!number) return {};
  // C++ promotes most enumerations to int.
  if (TREE_CODE(type) == ENUMERAL_TYPE && TYPE_UNSIGNED(type)) {
    number->bits = std::min(number->bits, arithmetic_.int_type().bits - 1);
  }
  if (types_[index] && types_[index] != number) return {};
  types_[index] = number;
  return arithmetic_.add(source::Operation::Kind::variable, index);
}

}  // namespace mcdc
