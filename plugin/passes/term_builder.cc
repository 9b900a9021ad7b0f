#include "passes/term_builder.h"

#include "passes/value_names.h"

namespace mcdc {
namespace {

// Bounds the recursion. Deeper operands may be anything.
constexpr int kDeepestTerm = 48;

std::optional<ValueType> value_type_of(tree type) {
  using Kind = ValueType::Kind;
  if (SCALAR_FLOAT_TYPE_P(type)) {
    const real_format* format = REAL_MODE_FORMAT(TYPE_MODE(type));
    if (format->b != 2 || !format->has_nans || !format->has_inf || !format->has_denorm) return {};
    if (format->p == 24 && format->emax == 128) return kSingleType;
    if (format->p == 53 && format->emax == 1024) return kDoubleType;
    return {};
  }
  if (!INTEGRAL_TYPE_P(type) && !POINTER_TYPE_P(type)) return {};
  const unsigned bits = TYPE_PRECISION(type);
  if (bits == 0 || bits > 64) return {};
  if (POINTER_TYPE_P(type)) return ValueType{Kind::pointer, bits, 0};
  if (TREE_CODE(type) == BOOLEAN_TYPE && bits == 1 && TYPE_UNSIGNED(type)) return kBooleanType;
  // An enumeration may hold any value that fits its storage.
  if (TREE_CODE(type) == ENUMERAL_TYPE && !type_has_mode_precision_p(type)) return {};
  return ValueType{TYPE_UNSIGNED(type) ? Kind::unsigned_integer : Kind::signed_integer, bits, 0};
}

std::optional<Term::Op> integer_op_of(tree_code code) {
  switch (code) {
    case BIT_NOT_EXPR:
      return Term::Op::bit_not;
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return Term::Op::add;
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return Term::Op::subtract;
    case MULT_EXPR:
      return Term::Op::multiply;
    case TRUNC_DIV_EXPR:
      return Term::Op::divide;
    case TRUNC_MOD_EXPR:
      return Term::Op::remainder;
    case BIT_AND_EXPR:
      return Term::Op::bit_and;
    case BIT_IOR_EXPR:
      return Term::Op::bit_or;
    case BIT_XOR_EXPR:
      return Term::Op::bit_xor;
    case LSHIFT_EXPR:
      return Term::Op::shift_left;
    case RSHIFT_EXPR:
      return Term::Op::shift_right;
    case MIN_EXPR:
      return Term::Op::minimum;
    case MAX_EXPR:
      return Term::Op::maximum;
    default:
      return {};
  }
}

std::uint64_t double_bits(const REAL_VALUE_TYPE* real) {
  std::array<long, 2> words{};
  real_to_target(words.data(), real, &ieee_double_format);
  if (FLOAT_WORDS_BIG_ENDIAN) std::swap(words[0], words[1]);
  return std::uint64_t{static_cast<std::uint32_t>(words[1])} << 32 |
         static_cast<std::uint32_t>(words[0]);
}

std::uintptr_t identity(const_tree node) { return reinterpret_cast<std::uintptr_t>(node); }

}  // namespace

std::uint32_t TermBuilder::test_of(tree value) {
  const std::uint32_t test = operand(value, kBooleanType);
  in_first_condition_ = false;
  return test;
}

std::uint32_t TermBuilder::term_of(tree value) {
  if (TREE_CODE(value) != SSA_NAME) return constant(value);
  if (const auto known = terms_.find(value); known != terms_.end()) return known->second;
  ++depth_;
  const std::uint32_t term = depth_ > kDeepestTerm ? anything(TREE_TYPE(value)) : define(value);
  --depth_;
  return terms_[value] = term;
}

std::uint32_t TermBuilder::anything(tree type, std::string name) {
  return pool_.value(value_type_of(type).value_or(kBooleanType), std::move(name));
}

std::uint32_t TermBuilder::keyed(Key key, tree type, const std::string& name) {
  key.push_back(identity(TYPE_MAIN_VARIANT(type)));
  const auto [place, is_new] = keyed_.try_emplace(std::move(key));
  if (is_new) place->second = anything(type, name);
  return place->second;
}

// GIMPLE lets types differ where a conversion would change no bit.
std::uint32_t TermBuilder::operand(tree value, const ValueType& type) {
  return pool_.apply(Term::Op::convert, type, term_of(value));
}

std::uint32_t TermBuilder::constant(tree value) {
  const std::optional<ValueType> type = value_type_of(TREE_TYPE(value));
  if (type && TREE_CODE(value) == INTEGER_CST) {
    return pool_.constant(*type, zext_hwi(TREE_INT_CST_LOW(value), type->bits));
  }
  if (type && TREE_CODE(value) == REAL_CST) {
    return pool_.constant(*type, double_bits(TREE_REAL_CST_PTR(value)));
  }
  // Equal string literals need not have one address.
  const bool of_literal =
      TREE_CODE(value) == ADDR_EXPR && !DECL_P(get_base_address(TREE_OPERAND(value, 0)));
  if (!is_gimple_min_invariant(value) || of_literal) return anything(TREE_TYPE(value));
  for (const auto& [known, term] : invariants_) {
    if (types_compatible_p(TREE_TYPE(known), TREE_TYPE(value)) && operand_equal_p(known, value)) {
      return term;
    }
  }
  return invariants_.emplace_back(value, anything(TREE_TYPE(value))).second;
}

// A wrong answer could cost a name or a tie, but never make a proof wrong.
bool TermBuilder::is_inside(const gimple* statement) const {
  const expanded_location where = expand_location(gimple_location(statement));
  const notes::Position position{static_cast<std::uint32_t>(where.line),
                                 static_cast<std::uint32_t>(where.column)};
  return range_.begin <= position && position < range_.end;
}

std::uint32_t TermBuilder::define(tree name) {
  const gimple* definition = SSA_NAME_DEF_STMT(name);
  const auto* assignment = dyn_cast<const gassign*>(definition);
  std::string variable = variable_name(name);
  if (!variable.empty()) {
    if (assignment == nullptr || !is_inside(assignment)) {
      return anything(TREE_TYPE(name), std::move(variable));
    }
    // Examples speak of variables as the decision finds them: in `--n > 0`, of the earlier `n`.
    // Between two conditions, a change to a variable breaks their tie.
    if (!in_first_condition_) return anything(TREE_TYPE(name));
  }
  if (const auto* called = dyn_cast<const gcall*>(definition)) return call(called);
  if (assignment == nullptr) return anything(TREE_TYPE(name));
  if (!gimple_assign_load_p(assignment)) return operation(assignment);
  return load(assignment, gimple_assign_rhs1(assignment));
}

// False if the place is not understood.
bool TermBuilder::add_reference(tree reference, Key& key) {
  for (; !DECL_P(reference); reference = TREE_OPERAND(reference, 0)) {
    const tree_code code = TREE_CODE(reference);
    if (code != COMPONENT_REF && code != ARRAY_REF && code != MEM_REF && code != BIT_FIELD_REF)
      return false;
    key.insert(key.end(), {code, identity(TYPE_MAIN_VARIANT(TREE_TYPE(reference)))});
    tree selector = TREE_OPERAND(reference, 1);
    key.push_back(code == COMPONENT_REF ? identity(selector) : term_of(selector));
    if (code == BIT_FIELD_REF) key.push_back(term_of(TREE_OPERAND(reference, 2)));
    if (code == MEM_REF) {
      key.push_back(term_of(TREE_OPERAND(reference, 0)));
      return true;
    }
  }
  key.insert(key.end(), {VAR_DECL, identity(reference)});
  return true;
}

std::uint32_t TermBuilder::load(const gassign* statement, tree reference) {
  tree type = TREE_TYPE(reference);
  if (gimple_has_volatile_ops(statement)) return anything(type, reference_name(reference));

  tree version = memory_.seen_by(statement);
  const auto* store = version != nullptr && TREE_CODE(version) == SSA_NAME
                          ? dyn_cast<const gassign*>(SSA_NAME_DEF_STMT(version))
                          : nullptr;
  // In `++count > 3` the value is what was stored. Its name would be mistaken for the earlier one.
  const bool after_store = store != nullptr && is_inside(store);
  if (after_store && in_first_condition_ && operand_equal_p(gimple_assign_lhs(store), reference) &&
      is_gimple_val(gimple_assign_rhs1(store)) && !gimple_has_volatile_ops(store) &&
      types_compatible_p(TREE_TYPE(gimple_assign_rhs1(store)), type)) {
    return term_of(gimple_assign_rhs1(store));
  }
  Key key{identity(version)};
  if (!add_reference(reference, key)) return anything(type);
  return keyed(std::move(key), type, after_store ? "" : reference_name(reference));
}

// GCC reads `s.mode == 2` as `(BIT_FIELD_REF <s, 8, 0> & 12) == 8`. This gives the field back.
std::optional<std::uint32_t> TermBuilder::bit_field(const gassign* masking, const ValueType& type) {
  tree word = gimple_assign_rhs1(masking);
  tree mask = gimple_assign_rhs2(masking);
  if (TREE_CODE(word) != SSA_NAME || !tree_fits_uhwi_p(mask) || integer_zerop(mask)) return {};
  const auto* read = dyn_cast<const gassign*>(SSA_NAME_DEF_STMT(word));
  if (read == nullptr || gimple_assign_rhs_code(read) != BIT_FIELD_REF) return {};
  tree bits = gimple_assign_rhs1(read);
  tree object = TREE_OPERAND(bits, 0);
  const unsigned shift = std::countr_zero(tree_to_uhwi(mask));
  const unsigned width = std::popcount(tree_to_uhwi(mask));
  if (TREE_CODE(TREE_TYPE(object)) != RECORD_TYPE || REF_REVERSE_STORAGE_ORDER(bits) ||
      std::countr_one(tree_to_uhwi(mask) >> shift) != static_cast<int>(width)) {
    return {};
  }
  const auto position = static_cast<HOST_WIDE_INT>(
      tree_to_uhwi(TREE_OPERAND(bits, 2)) + (BYTES_BIG_ENDIAN ? type.bits - shift - width : shift));
  for (tree field = TYPE_FIELDS(TREE_TYPE(object)); field != nullptr; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) != FIELD_DECL || !DECL_BIT_FIELD(field) ||
        TYPE_PRECISION(TREE_TYPE(field)) != width || !value_type_of(TREE_TYPE(field)) ||
        TREE_CODE(DECL_FIELD_OFFSET(field)) != INTEGER_CST || int_bit_position(field) != position) {
      continue;
    }
    std::uint32_t term =
        load(read, build3(COMPONENT_REF, TREE_TYPE(field), object, field, NULL_TREE));
    term = pool_.apply(Term::Op::convert, {ValueType::Kind::unsigned_integer, width, 0}, term);
    term = pool_.apply(Term::Op::convert, type, term);
    return shift == 0 ? term
                      : pool_.apply(Term::Op::shift_left, type, term, pool_.constant(type, shift));
  }
  return {};
}

// Where C has built-ins, C++ has inline functions, which nothing has inlined yet.
std::optional<std::uint32_t> TermBuilder::standard_function(const gcall* statement) {
  tree callee = gimple_call_fndecl(statement);
  tree scope = callee == nullptr ? nullptr : DECL_CONTEXT(callee);
  if (scope == nullptr || TREE_CODE(scope) != NAMESPACE_DECL || name_of(scope) != "std" ||
      !DECL_IN_SYSTEM_HEADER(callee) || gimple_call_num_args(statement) != 1) {
    return {};
  }
  tree argument = gimple_call_arg(statement, 0);
  const std::optional<ValueType> type = value_type_of(TREE_TYPE(argument));
  if (!type || !type->is_floating()) return {};
  const std::string_view name = name_of(callee);
  if (name == "isnan") return comparison(UNORDERED_EXPR, argument, argument);
  if (name != "abs" && name != "fabs") return {};
  return pool_.apply(Term::Op::absolute, *type, term_of(argument));
}

std::uint32_t TermBuilder::call(const gcall* statement) {
  tree type = TREE_TYPE(gimple_call_lhs(statement));
  if (is_expectation(statement)) return term_of(gimple_call_arg(statement, 0));
  if (const std::optional<std::uint32_t> term = standard_function(statement)) return *term;
  // These are called constant, but tell what the optimiser knows at each call.
  const bool asks_optimiser = gimple_call_builtin_p(statement, BUILT_IN_CONSTANT_P) ||
                              gimple_call_builtin_p(statement, BUILT_IN_OBJECT_SIZE) ||
                              gimple_call_builtin_p(statement, BUILT_IN_DYNAMIC_OBJECT_SIZE);
  tree callee = gimple_call_fndecl(statement);
  if (callee == nullptr || asks_optimiser || gimple_has_side_effects(statement) ||
      gimple_vdef(statement) != nullptr || gimple_call_chain(statement) != nullptr) {
    return anything(type);
  }
  Key key{identity(memory_.seen_by(statement)), CALL_EXPR, identity(callee)};
  for (unsigned argument = 0; argument < gimple_call_num_args(statement); ++argument) {
    key.push_back(term_of(gimple_call_arg(statement, argument)));
  }
  return keyed(std::move(key), type);
}

std::uint32_t TermBuilder::operation(const gassign* statement) {
  const tree_code code = gimple_assign_rhs_code(statement);
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  tree first = gimple_assign_rhs1(statement);
  if (gimple_assign_single_p(statement)) {
    if (is_gimple_val(first)) return term_of(first);
    Key key{0, ADDR_EXPR};
    const bool located = code == ADDR_EXPR && add_reference(TREE_OPERAND(first, 0), key);
    return located ? keyed(std::move(key), type) : anything(type);
  }
  if (const std::optional<ValueType> known = value_type_of(type)) {
    if (const std::optional<std::uint32_t> term = arithmetic(statement, *known)) return *term;
  }
  // The same step on the same operands is the same value, whatever that is.
  Key key{0, code};
  for (unsigned index = 1; index < gimple_num_ops(statement); ++index) {
    key.push_back(term_of(gimple_op(statement, index)));
  }
  return keyed(std::move(key), type);
}

// Floating arithmetic is left out: a target may fuse its steps, or round them otherwise.
std::optional<std::uint32_t> TermBuilder::arithmetic(const gassign* statement,
                                                     const ValueType& type) {
  const tree_code code = gimple_assign_rhs_code(statement);
  tree left = gimple_assign_rhs1(statement);
  tree right = gimple_assign_rhs2(statement);
  const std::optional<ValueType> from = value_type_of(TREE_TYPE(left));
  if (!from || (right != nullptr && !value_type_of(TREE_TYPE(right)))) return {};
  if (TREE_CODE_CLASS(code) == tcc_comparison) {
    const std::optional<std::uint32_t> truth = comparison(code, left, right);
    if (!truth || type.is_signed()) return {};
    return pool_.apply(Term::Op::convert, type, *truth);
  }
  if (CONVERT_EXPR_CODE_P(code) || code == FLOAT_EXPR) {
    const bool widens_pointer = from->kind == ValueType::Kind::pointer && type.bits > from->bits;
    if (widens_pointer || (type.is_floating() ? flag_rounding_math : from->is_floating()))
      return {};
    return operand(left, type);
  }
  if (code == BIT_AND_EXPR) {
    if (const std::optional<std::uint32_t> field = bit_field(statement, type)) return field;
  }
  if (code == NEGATE_EXPR) return pool_.apply(Term::Op::negate, type, operand(left, type));
  if (code == ABS_EXPR) return pool_.apply(Term::Op::absolute, type, operand(left, type));
  const std::optional<Term::Op> op = integer_op_of(code);
  if (!op || type.is_floating()) return {};
  const std::uint32_t first = operand(left, type);
  if (right == nullptr) return pool_.apply(*op, type, first);
  const bool shifts = code == LSHIFT_EXPR || code == RSHIFT_EXPR;
  if (!shifts && TYPE_PRECISION(TREE_TYPE(right)) != type.bits) return {};
  return pool_.apply(*op, type, first, shifts ? term_of(right) : operand(right, type));
}

std::optional<std::uint32_t> TermBuilder::comparison(tree_code code, tree left, tree right) {
  const ValueType type = *value_type_of(TREE_TYPE(left));
  const std::uint32_t first = operand(left, type);
  std::uint32_t second = operand(right, type);
  if (TREE_CODE(right) == INTEGER_CST && pool_[second].op == Term::Op::constant) {
    second = pool_.constant(type, pool_[second].constant, enumerator_name(right, left));
  }
  const auto test = [&](Term::Op op, bool swapped) {
    return pool_.apply(op, kBooleanType, swapped ? second : first, swapped ? first : second);
  };
  switch (code) {
    case EQ_EXPR:
    case NE_EXPR:
      return test(code == EQ_EXPR ? Term::Op::equal : Term::Op::not_equal, false);
    case LT_EXPR:
    case GT_EXPR:
      return test(Term::Op::less, code == GT_EXPR);
    case LE_EXPR:
    case GE_EXPR:
      return test(Term::Op::less_equal, code == GE_EXPR);
    case UNLT_EXPR:
    case UNGT_EXPR:
      return pool_.negation(test(Term::Op::less_equal, code == UNLT_EXPR));
    case UNLE_EXPR:
    case UNGE_EXPR:
      return pool_.negation(test(Term::Op::less, code == UNLE_EXPR));
    case UNORDERED_EXPR:
      return test(Term::Op::unordered, false);
    case ORDERED_EXPR:
      return pool_.negation(test(Term::Op::unordered, false));
    default:
      return {};
  }
}

}  // namespace mcdc
