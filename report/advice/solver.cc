#include "advice/solver.h"

#include <z3++.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "advice/guarded_division.h"
#include "support/sorted.h"

namespace mcdc::advice {
namespace {

// In Z3's resource units, of which it spends a few million a second. Unlike a time-out, they give
// the same answer on every machine.
constexpr double kWorkPerQuestion = 1e6;
constexpr double kWorkPerDecision = 4e6;
constexpr double kStepsPerWork = 3;  // so that the solver alone leaves the budget ample
// Z3 does not count the work of turning terms into gates, and cannot be stopped in it.
constexpr double kOverheadPerQuestion = 1e3;
constexpr double kOverheadPerGate = 20;

double overhead_of(const Circuit& circuit, const LiteralSet& literals) {
  std::vector<std::uint32_t> terms;
  for (const Literal literal : literals) {
    const std::vector<std::uint32_t>& cone = circuit.cone(literal.condition);
    terms.insert(terms.end(), cone.begin(), cone.end());
  }
  sort_unique(terms);
  double gates = 0;
  for (const std::uint32_t index : terms) {
    const Term& term = circuit.term(index);
    if (term.operand_count() == 0) continue;
    const double bits = circuit.term(term.left).type.bits;
    const bool quadratic = term.op == Term::Op::multiply || term.op == Term::Op::divide ||
                           term.op == Term::Op::remainder;
    gates += quadratic ? bits * bits : bits;
  }
  return kOverheadPerQuestion + kOverheadPerGate * gates;
}

// Terms as Z3's expressions. A truth value is a vector of one bit.
class Translation {
 public:
  Translation(z3::context& context, const Circuit& circuit)
      : context_(context), circuit_(circuit), expressions_(circuit.terms().size()) {}

  z3::expr holds(Literal literal) {
    const std::vector<std::uint32_t>& cone = circuit_.cone(literal.condition);
    for (const std::uint32_t index : cone) {
      if (!expressions_[index]) expressions_[index].emplace(translate(index));
    }
    return *expressions_[cone.back()] == context_.bv_val(literal.value ? 1 : 0, 1);
  }

  Bits value_in(const z3::model& model, std::uint32_t variable) const {
    const Bits bits = model.eval(unknown(variable), true).get_numeral_uint64();
    if (circuit_.term(variable).type != kSingleType) return bits;
    return from_real(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), kSingleType);
  }

 private:
  // Any bits of the term's size.
  z3::expr unknown(std::uint32_t index) const {
    const ValueType& type = circuit_.term(index).type;
    return context_.constant(context_.int_symbol(static_cast<int>(index)),
                             context_.bv_sort(type.bits + type.exponent_bits));
  }

  z3::expr wrap(Z3_ast made) const { return z3::to_expr(context_, made); }
  z3::expr bit(const z3::expr& truth) const {
    return z3::ite(truth, context_.bv_val(1, 1), context_.bv_val(0, 1));
  }
  z3::sort real_sort(const ValueType& type) const {
    return context_.fpa_sort(type.exponent_bits, type.bits);
  }
  z3::expr real_from(const z3::expr& bits, const ValueType& type) const {
    return wrap(Z3_mk_fpa_to_fp_bv(context_, bits, real_sort(type)));
  }

  z3::expr constant(const Term& term) const {
    Bits bits = term.constant;
    if (term.type == kSingleType) {
      bits = std::bit_cast<std::uint32_t>(static_cast<float>(as_real(bits)));
    }
    const z3::expr number = context_.bv_val(bits, term.type.bits + term.type.exponent_bits);
    return term.type.is_floating() ? real_from(number, term.type) : number;
  }

  static z3::expr resize(const z3::expr& number, const ValueType& from, unsigned bits) {
    if (bits <= from.bits) return number.extract(bits - 1, 0);
    return from.is_signed() ? z3::sext(number, bits - from.bits)
                            : z3::zext(number, bits - from.bits);
  }

  z3::expr convert(const z3::expr& operand, const ValueType& from, const ValueType& to) const {
    if (!to.is_floating()) return resize(operand, from, to.bits);
    const auto make = from.is_floating() ? Z3_mk_fpa_to_fp_float
                      : from.is_signed() ? Z3_mk_fpa_to_fp_signed
                                         : Z3_mk_fpa_to_fp_unsigned;
    return wrap(make(context_, wrap(Z3_mk_fpa_rne(context_)), operand, real_sort(to)));
  }

  z3::expr translate(std::uint32_t index) const {
    const Term& term = circuit_.term(index);
    if (term.op == Term::Op::constant) return constant(term);
    if (term.op == Term::Op::value) {
      return term.type.is_floating() ? real_from(unknown(index), term.type) : unknown(index);
    }
    const ValueType& type = circuit_.term(term.left).type;
    const z3::expr& left = *expressions_[term.left];
    if (term.op == Term::Op::convert) return convert(left, type, term.type);
    const z3::expr& right = term.operand_count() == 2 ? *expressions_[term.right] : left;
    if (type.is_floating()) return real_step(term.op, left, right);
    if (term.is_shift()) return shift(index, left, right);
    return integer_step(index, type.is_signed(), left, right);
  }

  z3::expr real_step(Term::Op op, const z3::expr& left, const z3::expr& right) const {
    switch (op) {
      case Term::Op::negate:
        return wrap(Z3_mk_fpa_neg(context_, left));
      case Term::Op::absolute:
        return wrap(Z3_mk_fpa_abs(context_, left));
      case Term::Op::equal:
        return bit(wrap(Z3_mk_fpa_eq(context_, left, right)));
      case Term::Op::not_equal:
        return bit(!wrap(Z3_mk_fpa_eq(context_, left, right)));
      case Term::Op::less:
        return bit(wrap(Z3_mk_fpa_lt(context_, left, right)));
      case Term::Op::less_equal:
        return bit(wrap(Z3_mk_fpa_leq(context_, left, right)));
      default:
        return bit(wrap(Z3_mk_fpa_is_nan(context_, left)) ||
                   wrap(Z3_mk_fpa_is_nan(context_, right)));
    }
  }

  z3::expr shift(std::uint32_t index, const z3::expr& left, const z3::expr& right) const {
    const Term& term = circuit_.term(index);
    const z3::expr wide = resize(right, circuit_.term(term.right).type, 64);
    const z3::expr count = wide.extract(term.type.bits - 1, 0);
    const z3::expr shifted = term.op == Term::Op::shift_left ? z3::shl(left, count)
                             : term.type.is_signed()         ? z3::ashr(left, count)
                                                             : z3::lshr(left, count);
    return z3::ite(z3::ult(wide, context_.bv_val(term.type.bits, 64)), shifted, unknown(index));
  }

  z3::expr integer_step(std::uint32_t index, bool is_signed, const z3::expr& left,
                        const z3::expr& right) const {
    const auto less = [&](const z3::expr& first, const z3::expr& second) {
      return is_signed ? first < second : z3::ult(first, second);
    };
    const auto zero = [&] { return context_.bv_val(0, left.get_sort().bv_size()); };
    switch (circuit_.term(index).op) {
      case Term::Op::negate:
        return -left;
      case Term::Op::bit_not:
        return ~left;
      case Term::Op::add:
        return left + right;
      case Term::Op::subtract:
        return left - right;
      case Term::Op::multiply:
        return left * right;
      case Term::Op::divide:
        return z3::ite(right == zero(), unknown(index),
                       is_signed ? left / right : z3::udiv(left, right));
      case Term::Op::remainder:
        return z3::ite(right == zero(), unknown(index),
                       is_signed ? z3::srem(left, right) : z3::urem(left, right));
      case Term::Op::bit_and:
        return left & right;
      case Term::Op::bit_or:
        return left | right;
      case Term::Op::bit_xor:
        return left ^ right;
      case Term::Op::minimum:
        return z3::ite(less(left, right), left, right);
      case Term::Op::maximum:
        return z3::ite(less(left, right), right, left);
      case Term::Op::absolute:
        return z3::ite(less(left, zero()), -left, left);
      case Term::Op::equal:
        return bit(left == right);
      case Term::Op::not_equal:
        return bit(left != right);
      case Term::Op::less:
        return bit(less(left, right));
      default:
        return bit(!less(right, left));
    }
  }

  z3::context& context_;
  const Circuit& circuit_;
  std::vector<std::optional<z3::expr>> expressions_;
};

}  // namespace

struct Solver::Z3 {
  z3::context context;
  z3::solver solver{context, z3::solver::simple()};
  double work_so_far = 0;

  Answer ask(const Circuit& circuit, const LiteralSet& literals, Assignment& values) {
    Translation translation(context, circuit);
    solver.push();
    for (const Literal literal : literals) solver.add(translation.holds(literal));
    const z3::check_result result = solver.check();
    if (result == z3::unknown) return Answer::unknown;
    if (result == z3::sat) {
      const z3::model model = solver.get_model();
      values.assign(circuit.terms().size(), 0);
      for (const Read& read : circuit.reads(literals)) {
        values[read.variable] = translation.value_in(model, read.variable);
      }
    }
    solver.pop();
    return result == z3::sat ? Answer::feasible : Answer::infeasible;
  }

  // Since the last call.
  double work_done() {
    const z3::stats statistics = solver.statistics();
    const double before = work_so_far;
    for (unsigned entry = 0; entry < statistics.size(); ++entry) {
      if (statistics.key(entry) != "rlimit count") continue;
      work_so_far =
          statistics.is_uint(entry) ? statistics.uint_value(entry) : statistics.double_value(entry);
    }
    return std::max(0.0, work_so_far - before);
  }
};

void limit_work(z3::solver& solver, double work) {
  z3::params limits(solver.ctx());
  const double most = std::numeric_limits<unsigned>::max();
  limits.set("rlimit", static_cast<unsigned>(std::clamp(work, 1.0, most)));
  limits.set("ctrl_c", false);  // an interrupt is for the whole program
  solver.set(limits);
}

Solver::Solver(double effort) : effort_(effort) {}
Solver::~Solver() = default;

void Solver::start_decision() { work_left_ = kWorkPerDecision * effort_; }

Answer Solver::solve(const Circuit& circuit, const LiteralSet& literals, Assignment& values,
                     Budget& budget) {
  if (work_left_ < kOverheadPerQuestion) return Answer::unknown;
  Answer answer = try_any_quotient(circuit, literals, values, budget);
  if (answer != Answer::unknown) {
    work_left_ -= kOverheadPerQuestion;
    return answer;
  }
  const double overhead = overhead_of(circuit, literals);
  if (overhead > std::min(work_left_, kWorkPerQuestion * effort_)) return Answer::unknown;
  if (!z3_) {
    z3_ = std::make_unique<Z3>();
    limit_work(z3_->solver, kWorkPerQuestion * effort_);
  }
  try {
    answer = z3_->ask(circuit, literals, values);
  } catch (const z3::exception&) {
    answer = Answer::unknown;  // how Z3 reports a limit that it meets outside a search
  }
  const double work = overhead + z3_->work_done();
  work_left_ -= work;
  budget.spend(static_cast<std::uint64_t>(kStepsPerWork * work));
  if (answer == Answer::unknown) z3_.reset();  // nothing is trusted to a search that was cut short
  return answer;
}

}  // namespace mcdc::advice
