#include "generate/terms/solver.h"

#include <z3++.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace mcdc::generate {
namespace {

// In Z3's own measure of work, so that results do not depend on the machine.
// These take about 30 ms and 1.5 s.
constexpr unsigned kShortQueryWork = 120'000;
constexpr unsigned kLongQueryWork = 6'000'000;
constexpr std::uint64_t kEffortPerSolverWork = 30;
constexpr std::uint64_t kEffortPerQuery = 50'000;
// Z3 does not count all its work; larger problems would only wait for the deadline.
constexpr std::size_t kMostSolverGates = 20'000;
constexpr std::chrono::milliseconds kLongestQuery{10'000};

}  // namespace

// Each term has the sort that its operation gives, and is converted where another is needed.
class Solver::Translation {
 public:
  explicit Translation(const Terms& terms) : terms_(terms) {}

  // `work` is the limit, and becomes what was spent.
  Solution solve(const Circuit& circuit, std::chrono::milliseconds time, std::uint64_t& work) {
    bool has_floating = false;
    for (const auto* list : {&circuit.variables, &circuit.gates}) {
      for (const TermId term : *list) {
        has_floating = has_floating || terms_[term].fn >= Fn::float_equal;
        if (!translated_.contains(term)) translated_.emplace(term, translate(terms_[term]));
      }
    }
    z3::solver solver = (has_floating ? floating_tactic_ : integer_tactic_).mk_solver();
    z3::params limits(context_);
    limits.set("rlimit", static_cast<unsigned>(work));
    limits.set("timeout", static_cast<unsigned>(time.count()));
    solver.set(limits);
    for (const TermId root : circuit.roots) solver.add(truth(root));
    const z3::check_result result = solver.check();
    work = work_since_last(solver);
    if (result != z3::sat) return {result == z3::unsat ? Answer::impossible : Answer::unknown, {}};

    Solution solution{Answer::possible, {}};
    const z3::model model = solver.get_model();
    for (const TermId variable : circuit.variables) {
      solution.values.push_back({variable, number_of(model.eval(bits(variable), true))});
    }
    return solution;
  }

 private:
  z3::tactic tactic(const char* name) { return {context_, name}; }

  std::uint64_t work_since_last(const z3::solver& solver) {
    const z3::stats statistics = solver.statistics();
    const unsigned before = work_;
    for (unsigned entry = 0; entry < statistics.size(); ++entry) {
      if (statistics.key(entry) == "rlimit count" && statistics.is_uint(entry)) {
        work_ = statistics.uint_value(entry);
      }
    }
    return work_ - before;
  }

  static Bits number_of(const z3::expr& numeral) {
    const unsigned width = numeral.get_sort().bv_size();
    if (width <= 64) return numeral.get_numeral_uint64();
    return number_of(numeral.extract(width - 1, 64).simplify()) << 64 |
           number_of(numeral.extract(63, 0).simplify());
  }

  z3::expr numeral(Bits number, unsigned width) {
    if (width <= 64) return context_.bv_val(static_cast<std::uint64_t>(number), width);
    return z3::concat(numeral(number >> 64, width - 64), numeral(number, 64));
  }

  z3::expr wrap(Z3_ast ast) {
    context_.check_error();
    return {context_, ast};
  }

  z3::sort floating_sort(unsigned width) {
    return width == 32 ? context_.fpa_sort(8, 24) : context_.fpa_sort(11, 53);
  }

  z3::expr bits(TermId term) {
    const z3::expr& own = translated_.at(term);
    if (own.is_bool()) return z3::ite(own, numeral(1, 1), numeral(0, 1));
    return own.is_fpa() ? wrap(Z3_mk_fpa_to_ieee_bv(context_, own)) : own;
  }

  z3::expr truth(TermId term) {
    const z3::expr& own = translated_.at(term);
    return own.is_bool() ? own : own == numeral(1, 1);
  }

  z3::expr floating(TermId term) {
    const z3::expr& own = translated_.at(term);
    if (own.is_fpa()) return own;
    return wrap(Z3_mk_fpa_to_fp_bv(context_, own, floating_sort(terms_[term].width)));
  }

  z3::expr rounding_mode(Rounding rounding) {
    constexpr std::array kModes{Z3_mk_fpa_rtn, Z3_mk_fpa_rtp, Z3_mk_fpa_rtz, Z3_mk_fpa_rna,
                                Z3_mk_fpa_rne};
    return wrap(kModes.at(static_cast<std::size_t>(rounding))(context_));
  }

  z3::expr translate_floating(const Node& node) {
    const z3::expr nearest = rounding_mode(Rounding::half_even);
    const z3::expr truncating = rounding_mode(Rounding::toward_zero);
    const auto compare = [&](auto make) {
      return wrap(make(context_, floating(node.a), floating(node.b)));
    };
    const auto combine = [&](auto make) {
      return wrap(make(context_, nearest, floating(node.a), floating(node.b)));
    };
    const auto convert = [&](auto make, const z3::expr& operand) {
      return wrap(make(context_, nearest, operand, floating_sort(node.width)));
    };
    switch (node.fn) {
      case Fn::float_equal:
        return compare(Z3_mk_fpa_eq);
      case Fn::float_less:
        return compare(Z3_mk_fpa_lt);
      case Fn::float_less_equal:
        return compare(Z3_mk_fpa_leq);
      case Fn::float_is_nan:
        return wrap(Z3_mk_fpa_is_nan(context_, floating(node.a)));
      case Fn::float_to_signed:
        return wrap(Z3_mk_fpa_to_sbv(context_, truncating, floating(node.a), node.width));
      case Fn::float_to_unsigned:
        return wrap(Z3_mk_fpa_to_ubv(context_, truncating, floating(node.a), node.width));
      case Fn::float_from_signed:
        return convert(Z3_mk_fpa_to_fp_signed, bits(node.a));
      case Fn::float_from_unsigned:
        return convert(Z3_mk_fpa_to_fp_unsigned, bits(node.a));
      case Fn::float_resize:
        return convert(Z3_mk_fpa_to_fp_float, floating(node.a));
      case Fn::float_add:
        return combine(Z3_mk_fpa_add);
      case Fn::float_subtract:
        return combine(Z3_mk_fpa_sub);
      case Fn::float_multiply:
        return combine(Z3_mk_fpa_mul);
      case Fn::float_divide:
        return combine(Z3_mk_fpa_div);
      case Fn::float_root:
        return wrap(Z3_mk_fpa_sqrt(context_, nearest, floating(node.a)));
      default:
        return wrap(Z3_mk_fpa_round_to_integral(
            context_, rounding_mode(static_cast<Rounding>(node.number)), floating(node.a)));
    }
  }

  z3::expr translate(const Node& node) {
    if (node.fn >= Fn::float_equal) return translate_floating(node);
    const auto binary = [&](auto make) { return wrap(make(context_, bits(node.a), bits(node.b))); };
    const auto number = static_cast<unsigned>(node.number);
    const unsigned added_bits = node.width - node.operand_width;
    const bool is_truth = node.width == 1;
    switch (node.fn) {
      case Fn::constant:
        return numeral(node.number, node.width);
      case Fn::variable:
        return context_.constant(context_.int_symbol(static_cast<int>(number)),
                                 context_.bv_sort(node.width));
      case Fn::bit_not:
        return is_truth ? !truth(node.a) : ~bits(node.a);
      case Fn::add:
        return binary(Z3_mk_bvadd);
      case Fn::subtract:
        return binary(Z3_mk_bvsub);
      case Fn::multiply:
        return binary(Z3_mk_bvmul);
      case Fn::divide:
        return binary(Z3_mk_bvudiv);
      case Fn::signed_divide:
        return binary(Z3_mk_bvsdiv);
      case Fn::remainder:
        return binary(Z3_mk_bvurem);
      case Fn::signed_remainder:
        return binary(Z3_mk_bvsrem);
      case Fn::bit_and:
        return is_truth ? truth(node.a) && truth(node.b) : binary(Z3_mk_bvand);
      case Fn::bit_or:
        return is_truth ? truth(node.a) || truth(node.b) : binary(Z3_mk_bvor);
      case Fn::bit_xor:
        return binary(Z3_mk_bvxor);
      case Fn::shift_left:
        return binary(Z3_mk_bvshl);
      case Fn::shift_right:
        return binary(Z3_mk_bvlshr);
      case Fn::signed_shift_right:
        return binary(Z3_mk_bvashr);
      case Fn::select:
        return z3::ite(truth(node.a), bits(node.b), bits(node.c));
      case Fn::extract:
        return bits(node.a).extract(number + node.width - 1, number);
      case Fn::concatenate:
        return binary(Z3_mk_concat);
      case Fn::zero_extend:
        return z3::zext(bits(node.a), added_bits);
      case Fn::sign_extend:
        return z3::sext(bits(node.a), added_bits);
      case Fn::product_fits: {
        const unsigned width = node.operand_width;
        const z3::expr product = z3::sext(bits(node.a), width) * z3::sext(bits(node.b), width);
        return product == z3::sext(product.extract(width - 1, 0), width);
      }
      case Fn::equal:
        return binary(Z3_mk_eq);
      case Fn::less:
        return binary(Z3_mk_bvult);
      default:
        return binary(Z3_mk_bvslt);
    }
  }

  const Terms& terms_;
  z3::context context_;
  z3::tactic integer_tactic_ =
      tactic("simplify") & tactic("solve-eqs") & tactic("bit-blast") & tactic("sat");
  z3::tactic floating_tactic_ = tactic("qffpbv");
  std::unordered_map<TermId, z3::expr> translated_;
  unsigned work_ = 0;
};

Solver::Solver(const Terms& terms) : terms_(terms) {}

Solver::~Solver() = default;

Solution Solver::solve(const Circuit& circuit, bool may_take_long, Deadline deadline) {
  const auto time_left = std::chrono::duration_cast<std::chrono::milliseconds>(
      deadline - std::chrono::steady_clock::now());
  if (time_left.count() <= 0 || circuit.gates.size() > kMostSolverGates) return {};
  if (!translation_) translation_ = std::make_unique<Translation>(terms_);
  std::uint64_t work = may_take_long ? kLongQueryWork : kShortQueryWork;
  Solution solution;
  try {
    solution = translation_->solve(circuit, std::min(time_left, kLongestQuery), work);
  } catch (const z3::exception&) {
    // Some of Z3's steps report a spent limit in this way.
    solution = {};
  }
  effort_ += kEffortPerQuery + work * kEffortPerSolverWork;
  return solution;
}

}  // namespace mcdc::generate
