#include "generate/objectives/boundaries.h"

#include <algorithm>
#include <map>

#include "generate/terms/arithmetic.h"

namespace mcdc::generate {
namespace {

// a == b, a < b or a <= b, or the opposite.
struct CompiledComparison {
  ir::Op op = ir::Op::equal;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  bool is_negated = false;
};

class BoundaryFinder {
 public:
  BoundaryFinder(const Subject& subject, const ir::Function& function)
      : subject_(subject), function_(function), definitions_(function.operands.size()) {
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : block.instructions) {
        if (instruction.result != ir::kNone) definitions_[instruction.result] = &instruction;
      }
    }
  }

  const ir::Type& type_of(std::uint32_t operand) const {
    return subject_.type(function_.operands[operand].type);
  }

  std::optional<SignedBits> constant_of(std::uint32_t operand) const {
    const ir::Operand& value = function_.operands[operand];
    if (value.kind != ir::Operand::Kind::constant) return {};
    return as_number(value.low, type_of(operand).bits, type_of(operand).is_signed);
  }

  std::optional<CompiledComparison> comparison_behind(std::uint32_t operand) const {
    const ir::Instruction* definition = definitions_[operand];
    if (definition == nullptr) return {};
    const ir::Op op = definition->op;
    if (op == ir::Op::convert || op == ir::Op::bit_not) {
      return negated_if(op == ir::Op::bit_not, comparison_behind(definition->operands[0]));
    }
    if (op < ir::Op::equal || op > ir::Op::less_equal) return {};
    const std::uint32_t a = definition->operands[0];
    const std::uint32_t b = definition->operands[1];
    if (op <= ir::Op::not_equal && constant_of(b) == 0) {
      if (const auto inner = comparison_behind(a)) return negated_if(op == ir::Op::equal, inner);
    }
    if (op == ir::Op::not_equal) return CompiledComparison{ir::Op::equal, a, b, true};
    return CompiledComparison{op, a, b, false};
  }

  // GCC writes `x >= 3` as `x > 2`, and an unsigned `x > 0` as `x != 0`.
  bool align(CompiledComparison& compiled, const ir::Comparison& written, int& shift) const {
    if (written.is_equality()) return compiled.op == ir::Op::equal;
    const ir::Type& type = type_of(compiled.a);
    if (compiled.op == ir::Op::equal) {
      const SignedBits lowest = type.is_signed ? as_signed(sign_bit(type.bits), type.bits) : 0;
      const SignedBits highest =
          static_cast<SignedBits>(all_ones(type.bits) >> (type.is_signed ? 1 : 0));
      const std::optional<SignedBits> limit = constant_of(compiled.b);
      if (limit != lowest && limit != highest) return false;
      if (limit == highest) std::swap(compiled.a, compiled.b);
      compiled.op = ir::Op::less_equal;
    }
    if (compiled.is_negated) std::swap(compiled.a, compiled.b);
    const bool is_strict = (compiled.op == ir::Op::less) != compiled.is_negated;
    if (is_strict != (written.relation.size() == 1)) shift = is_strict ? 1 : -1;
    return shift == 0 || type.kind == ir::Type::Kind::integer;
  }

  bool keeps_constant(const Boundary& boundary, const ir::Comparison& written) const {
    if (type_of(boundary.a).kind != ir::Type::Kind::integer) return true;
    if (!written.has_constant) {
      // `(x & BIT) == BIT` becomes `(x & BIT) != 0`.
      return !written.is_equality() || constant_of(boundary.b) != 0 ||
             std::ranges::count(written.operators, "&") == 0;
    }
    const auto is_written = [&](std::optional<SignedBits> value, int shift) {
      return value && ((static_cast<Bits>(*value + shift) - written.constant) &
                       all_ones(type_of(boundary.a).bits)) == 0;
    };
    return is_written(constant_of(boundary.a), boundary.shift) ||
           is_written(constant_of(boundary.b), -boundary.shift);
  }

  // GCC drops operations: `x % 4 == 0` becomes `(x & 3) == 0`, and `x / 10 > 5` becomes `x > 59`.
  bool keeps_operations(const Boundary& boundary, const ir::Comparison& written) const {
    const std::map<std::string, ir::Op> operations = {
        {"%", ir::Op::remainder},   {"^", ir::Op::bit_xor},  {"~", ir::Op::bit_not},
        {"/", ir::Op::divide},      {"*", ir::Op::multiply}, {"<<", ir::Op::shift_left},
        {">>", ir::Op::shift_right}};
    return std::ranges::all_of(operations, [&](const auto& operation) {
      return std::ranges::count(written.operators, operation.first) <=
             times_applied(boundary.a, operation.second) +
                 times_applied(boundary.b, operation.second);
    });
  }

 private:
  // A deeper operation counts as dropped.
  int times_applied(std::uint32_t operand, ir::Op op, int depth = 8) const {
    const ir::Instruction* definition = definitions_[operand];
    if (definition == nullptr || depth == 0 || definition->op == ir::Op::load ||
        definition->op == ir::Op::call) {
      return 0;
    }
    int times = definition->op == op ? 1 : 0;
    for (const std::uint32_t inner : definition->operands)
      times += times_applied(inner, op, depth - 1);
    return times;
  }

  static std::optional<CompiledComparison> negated_if(bool negate,
                                                      std::optional<CompiledComparison> compiled) {
    if (compiled) compiled->is_negated = compiled->is_negated != negate;
    return compiled;
  }

  const Subject& subject_;
  const ir::Function& function_;
  std::vector<const ir::Instruction*> definitions_;
};

}  // namespace

std::optional<Boundary> find_boundary(const Subject& subject, const ir::Function& function,
                                      const ir::Instruction& probe) {
  const std::vector<ir::Comparison>& all = subject.program().comparisons;
  const auto probed = [](const ir::Comparison& each) {
    return std::pair<std::uint64_t, std::uint32_t>(each.decision, each.condition);
  };
  const std::pair wanted(probe.number, probe.detail);
  const auto written = std::ranges::lower_bound(all, wanted, {}, probed);
  if (written == all.end() || probed(*written) != wanted) return {};
  Boundary boundary;
  boundary.wordings = {"the left one step below the right", "equal operands",
                       "the left one step above the right"};
  const BoundaryFinder finder(subject, function);
  std::optional<CompiledComparison> compiled = finder.comparison_behind(probe.operands.front());
  boundary.is_lost = !compiled;
  if (!compiled) return written->is_equality() ? std::nullopt : std::optional(boundary);
  const ir::Type::Kind kind = finder.type_of(compiled->a).kind;
  if (kind != ir::Type::Kind::integer && kind != ir::Type::Kind::floating) return {};

  const bool is_aligned = finder.align(*compiled, *written, boundary.shift);
  boundary.a = compiled->a;
  boundary.b = compiled->b;
  boundary.type = function.operands[compiled->a].type;
  boundary.is_lost = !is_aligned || finder.type_of(compiled->a).bits > 64 ||
                     !finder.keeps_constant(boundary, *written) ||
                     !finder.keeps_operations(boundary, *written);
  if (written->relation.starts_with('>')) {
    std::swap(boundary.wordings.front(), boundary.wordings.back());
  } else if (written->is_equality() && finder.constant_of(boundary.b)) {
    boundary.wordings = {"one step below the constant", "equal operands",
                         "one step above the constant"};
  } else if (written->is_equality()) {
    // GCC may have swapped the operands.
    boundary.wordings = {"operands one step apart", "equal operands",
                         "operands one step apart the other way"};
  }
  return boundary;
}

std::array<Value, 3> boundary_tests(Terms& terms, const ir::Type& type, const Boundary& boundary,
                                    Tolerance tolerance, const Value& a, const Value& b) {
  if (type.kind == ir::Type::Kind::integer) {
    const unsigned width = type.bits + 3;
    const Value wide_a = terms.resize(a, width, type.is_signed);
    const Value wide_b = terms.resize(b, width, type.is_signed);
    const auto differ_by = [&](int difference) {
      const Value step = constant(static_cast<Bits>(difference - boundary.shift), width);
      return terms.apply(Fn::equal, wide_a, terms.apply(Fn::add, wide_b, step));
    };
    return {differ_by(-1), differ_by(0), differ_by(1)};
  }
  const auto number = [&](double value) {
    return constant(floating_bits(value, a.width), a.width);
  };
  const auto larger = [&](const Value& x, const Value& y) {
    return terms.select(terms.apply(Fn::float_less, x, y), y, x);
  };
  const Value magnitude = larger(floating_magnitude(terms, a), floating_magnitude(terms, b));
  const Value step = larger(number(tolerance.absolute),
                            terms.apply(Fn::float_multiply, magnitude, number(tolerance.relative)));
  const Value is_finite = terms.apply(Fn::float_less, magnitude, number(__builtin_inf()));
  const auto is_just_below = [&](const Value& low, const Value& high) {
    const Value gap = terms.apply(Fn::float_subtract, high, low);
    return terms.both(terms.both(is_finite, terms.apply(Fn::float_less, low, high)),
                      terms.apply(Fn::float_less_equal, gap, step));
  };
  return {is_just_below(a, b), terms.apply(Fn::float_equal, a, b), is_just_below(b, a)};
}

}  // namespace mcdc::generate
