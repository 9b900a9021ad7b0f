#include "export/statements.h"

#include "export/spelling.h"

namespace mcdc::exporter {
namespace {

using ir::Op;

std::optional<Op> operation_of(tree_code code) {
  static const std::map<tree_code, Op> operations = {
      {NOP_EXPR, Op::convert},          {CONVERT_EXPR, Op::convert},
      {FLOAT_EXPR, Op::convert},        {FIX_TRUNC_EXPR, Op::convert},
      {PAREN_EXPR, Op::convert},        {NEGATE_EXPR, Op::negate},
      {BIT_NOT_EXPR, Op::bit_not},      {ABS_EXPR, Op::absolute},
      {ABSU_EXPR, Op::absolute},        {PLUS_EXPR, Op::add},
      {MINUS_EXPR, Op::subtract},       {MULT_EXPR, Op::multiply},
      {TRUNC_DIV_EXPR, Op::divide},     {EXACT_DIV_EXPR, Op::divide},
      {RDIV_EXPR, Op::divide},          {TRUNC_MOD_EXPR, Op::remainder},
      {BIT_AND_EXPR, Op::bit_and},      {BIT_IOR_EXPR, Op::bit_or},
      {BIT_XOR_EXPR, Op::bit_xor},      {LSHIFT_EXPR, Op::shift_left},
      {RSHIFT_EXPR, Op::shift_right},   {LROTATE_EXPR, Op::rotate_left},
      {RROTATE_EXPR, Op::rotate_right}, {MIN_EXPR, Op::minimum},
      {MAX_EXPR, Op::maximum},          {COND_EXPR, Op::select},
      {POINTER_PLUS_EXPR, Op::offset},  {POINTER_DIFF_EXPR, Op::difference},
  };
  const auto found = operations.find(code);
  return found == operations.end() ? std::nullopt : std::optional(found->second);
}

bool is_overflow_undefined(Op op, tree type) {
  if (!INTEGRAL_TYPE_P(type) || TYPE_OVERFLOW_WRAPS(type)) return false;
  // A shift of less than an int is the compiler's own shortening.
  if (op == Op::shift_left && TYPE_PRECISION(type) < TYPE_PRECISION(integer_type_node))
    return false;
  // C++ lets a left shift reach the sign bit, and since 2020 leave the type.
  return op != Op::shift_left || !is_cxx() || strcmp(lang_hooks.name, "GNU C++20") < 0;
}

void lower_aggregate_assignment(Builder& builder, tree target, tree source) {
  const std::uint64_t bytes = std::min(bytes_of(TREE_TYPE(target)), bytes_of(TREE_TYPE(source)));
  if (bytes == 0) {
    builder.unsupported("a copy of variable length");
    return;
  }
  const std::uint32_t to = builder.address(target);
  if (TREE_CODE(source) == CONSTRUCTOR || TREE_CODE(source) == STRING_CST) {
    builder.emit(Op::clear, {to}).number = bytes_of(TREE_TYPE(target));
  }
  if (TREE_CODE(source) != CONSTRUCTOR) {
    builder.emit(Op::copy, {to, builder.read(source)}).number = bytes;
  }
}

// __builtin_add_overflow and its kin give a complex number: the result, and whether it is wrong.
void lower_checked_arithmetic(Builder& builder, Op op, gcall* call) {
  tree pair = gimple_call_lhs(call);
  if (pair == NULL_TREE) return;
  tree left = gimple_call_arg(call, 0);
  tree right = gimple_call_arg(call, 1);
  tree type = TREE_TYPE(TREE_TYPE(pair));
  const auto is_wide = [](tree integer) { return TYPE_PRECISION(integer) > 64; };
  if (TREE_CODE(pair) != SSA_NAME || is_wide(type) || is_wide(TREE_TYPE(left)) ||
      is_wide(TREE_TYPE(right))) {
    builder.unsupported("checked arithmetic on more than 64 bits");
    return;
  }
  tree wide = build_nonstandard_integer_type(128, 1);
  const auto widen = [&](std::uint32_t value) {
    return builder.compute(Op::convert, wide, {value});
  };
  const std::uint32_t exact =
      builder.compute(op, wide, {widen(builder.read(left)), widen(builder.read(right))});
  const std::uint32_t result = builder.name(pair, 0);
  const std::uint32_t flag = builder.name(pair, 1);
  builder.emit(Op::convert, {exact}).result = result;
  const std::uint32_t wrong =
      builder.compute(Op::not_equal, boolean_type_node, {widen(result), exact});
  builder.emit(Op::convert, {wrong}).result = flag;
}

void lower_next_argument(Builder& builder, gcall* call) {
  tree type = TREE_TYPE(TREE_TYPE(gimple_call_arg(call, 1)));
  if (!builder.is_scalar(type)) {
    builder.unsupported("va_arg of what is no scalar");
    return;
  }
  const std::uint32_t value =
      builder.compute(Op::next_argument, type, {builder.read(gimple_call_arg(call, 0))});
  if (gimple_call_lhs(call) != NULL_TREE) builder.write(gimple_call_lhs(call), value);
}

void lower_internal_call(Builder& builder, gcall* call) {
  switch (gimple_call_internal_fn(call)) {
    case IFN_ADD_OVERFLOW:
      return lower_checked_arithmetic(builder, Op::add, call);
    case IFN_SUB_OVERFLOW:
      return lower_checked_arithmetic(builder, Op::subtract, call);
    case IFN_MUL_OVERFLOW:
      return lower_checked_arithmetic(builder, Op::multiply, call);
    case IFN_DEFERRED_INIT:
    case IFN_FALLTHROUGH:
    case IFN_ASSUME:
      return;
    case IFN_VA_ARG:
      return lower_next_argument(builder, call);
    default:
      builder.unsupported(internal_fn_name(gimple_call_internal_fn(call)));
  }
}

bool passes_its_argument_on(gcall* call) {
  return gimple_call_internal_p(call, IFN_ANNOTATE) || is_expectation(call) ||
         gimple_call_builtin_p(call, BUILT_IN_ASSUME_ALIGNED);
}

}  // namespace

std::uint32_t lower_comparison(Builder& builder, tree_code code, tree left, tree right) {
  const auto test = [&](Op op, std::uint32_t first, std::uint32_t second) {
    return builder.compute(op, boolean_type_node, {first, second});
  };
  const auto negate = [&](std::uint32_t value) {
    return builder.compute(Op::bit_not, boolean_type_node, {value});
  };
  const std::uint32_t a = builder.read(left);
  const std::uint32_t b = builder.read(right);
  const auto ordered_and_different = [&] {
    return test(Op::bit_or, test(Op::less, a, b), test(Op::less, b, a));
  };
  switch (code) {
    case EQ_EXPR:
      return test(Op::equal, a, b);
    case NE_EXPR:
      return test(Op::not_equal, a, b);
    case LT_EXPR:
      return test(Op::less, a, b);
    case LE_EXPR:
      return test(Op::less_equal, a, b);
    case GT_EXPR:
      return test(Op::less, b, a);
    case GE_EXPR:
      return test(Op::less_equal, b, a);
    case UNORDERED_EXPR:
      return test(Op::unordered, a, b);
    case ORDERED_EXPR:
      return negate(test(Op::unordered, a, b));
    case UNLT_EXPR:
      return negate(test(Op::less_equal, b, a));
    case UNLE_EXPR:
      return negate(test(Op::less, b, a));
    case UNGT_EXPR:
      return negate(test(Op::less_equal, a, b));
    case UNGE_EXPR:
      return negate(test(Op::less, a, b));
    case LTGT_EXPR:
      return ordered_and_different();
    default:
      return negate(ordered_and_different());
  }
}

void lower_assignment(Builder& builder, gassign* assignment) {
  if (gimple_clobber_p(assignment)) return;
  tree target = gimple_assign_lhs(assignment);
  tree type = TREE_TYPE(target);
  tree first = gimple_assign_rhs1(assignment);
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (AGGREGATE_TYPE_P(type)) return lower_aggregate_assignment(builder, target, first);
  if (!builder.is_scalar(type)) {
    builder.read(target);  // reports the type
    return;
  }
  if (gimple_assign_single_p(assignment)) return builder.write(target, builder.read(first));
  if (TREE_CODE_CLASS(code) == tcc_comparison) {
    return builder.write(target,
                         lower_comparison(builder, code, first, gimple_assign_rhs2(assignment)));
  }
  const std::optional<Op> op = operation_of(code);
  if (!op) {
    builder.unsupported(get_tree_code_name(code));
    return;
  }
  std::vector<std::uint32_t> operands;
  for (unsigned at = 1; at < gimple_num_ops(assignment); ++at) {
    operands.push_back(builder.read(gimple_op(assignment, at)));
  }
  const bool is_name = TREE_CODE(target) == SSA_NAME;
  const std::uint32_t result = is_name ? builder.name(target) : builder.temporary(type);
  ir::Instruction& instruction = builder.emit(*op, std::move(operands));
  instruction.result = result;
  instruction.overflow_undefined = is_overflow_undefined(*op, type);
  if (!is_name) builder.write(target, result);
}

void lower_call(Builder& builder, Tables& tables, gcall* call) {
  tree target = gimple_call_lhs(call);
  if (passes_its_argument_on(call)) {
    if (target != NULL_TREE) builder.write(target, builder.read(gimple_call_arg(call, 0)));
    return;
  }
  if (gimple_call_internal_p(call)) return lower_internal_call(builder, call);
  if (gimple_call_chain(call) != NULL_TREE) builder.unsupported("a nested function");
  std::vector<std::uint32_t> operands = {builder.read(gimple_call_fn(call))};
  for (unsigned at = 0; at < gimple_call_num_args(call); ++at) {
    operands.push_back(builder.read(gimple_call_arg(call, at)));
  }
  const bool is_scalar = target != NULL_TREE && builder.is_scalar(TREE_TYPE(target));
  std::uint32_t result = ir::kNone;
  if (target != NULL_TREE) {
    result = is_scalar ? builder.temporary(TREE_TYPE(target)) : builder.read(target);
  }
  ir::Instruction& instruction = builder.emit(Op::call, std::move(operands));
  instruction.result = result;
  instruction.type = tables.type(gimple_call_fntype(call));
  if (is_scalar) builder.write(target, result);
}

}  // namespace mcdc::exporter
