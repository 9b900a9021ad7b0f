// The parts of the advice that small decisions do not reach through the command line.
#include <gtest/gtest.h>

#include <random>

#include "advice/edges.h"
#include "advice/expression.h"
#include "advice/fewest.h"
#include "advice/forks.h"
#include "advice/orders.h"
#include "advice/trial.h"
#include "criteria/criteria.h"

namespace mcdc::advice {
namespace {

class RandomTerms {
 public:
  explicit RandomTerms(unsigned seed) : random_(seed) {}

  // Two or three tests on one or two variables.
  TypedTests make() {
    pool_ = {};
    floating_ = below(5) == 0;
    variables_ = {pool_.value(any_type(), "x")};
    if (below(2) == 0) variables_.push_back(pool_.value(any_type(), "y"));
    std::vector<std::uint32_t> tests(2 + below(2));
    for (std::uint32_t& test : tests) {
      const ValueType type = below(2) == 0 ? pool_[variables_.front()].type : any_type();
      const std::uint32_t left = expression(type, below(3));
      const std::uint32_t right = below(2) == 0 ? constant(type) : expression(type, 0);
      test = pool_.apply(pick({Op::equal, Op::less, Op::less_equal}), kBooleanType, left, right);
    }
    return pool_.extract(tests);
  }

 private:
  using Op = Term::Op;
  using Kind = ValueType::Kind;

  std::size_t below(std::size_t end) { return random_() % end; }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  ValueType any_type() {
    if (floating_) return pick({kSingleType, kDoubleType});
    return {pick({Kind::signed_integer, Kind::unsigned_integer}), pick({8U, 10U, 16U, 64U}), 0};
  }

  std::uint32_t constant(const ValueType& type) {
    if (floating_) return pool_.constant(type, from_real(pick({0.0, 0.1, -1.0, 1.0, 3e38}), type));
    const Bits near = pick<Bits>({0, 0, 5, 128, 256, top_bit(type)});
    return pool_.constant(type, (near + below(3) - 1) & all_bits(type));
  }

  std::uint32_t expression(const ValueType& type, std::size_t depth) {
    if (depth == 0) return pool_.apply(Op::convert, type, variables_[below(variables_.size())]);
    const std::uint32_t inner = expression(type, depth - 1);
    if (floating_ || below(4) == 0)
      return pool_.apply(pick({Op::negate, Op::absolute}), type, inner);
    const Op op = pick({Op::add, Op::add, Op::subtract, Op::bit_and, Op::bit_and, Op::bit_or,
                        Op::bit_xor, Op::shift_left, Op::shift_right, Op::minimum, Op::maximum});
    const Op hard = pick({Op::multiply, Op::divide, Op::remainder});
    return pool_.apply(type.bits <= 10 && below(4) == 0 ? hard : op, type, inner, constant(type));
  }

  std::mt19937 random_;
  TermPool pool_;
  bool floating_ = false;
  std::vector<std::uint32_t> variables_;
};

// Z3 and the trial share no code, so each is the other's oracle.
TEST(Advice, TryingValuesAgreesWithTheSolver) {
  RandomTerms terms(1);
  Solver solver(1);
  int refuted = 0;
  for (int round = 0; round < 150; ++round) {
    const TypedTests typed = terms.make();
    ASSERT_TRUE(well_formed(typed, typed.tests.size()));
    const Circuit circuit(typed);
    LiteralSet wanted(circuit.size());
    for (std::uint32_t test = 0; test < circuit.size(); ++test) {
      wanted.add({test, (round >> test & 1) != 0});
    }
    Assignment values;
    Assignment scratch;
    Budget budget(1);
    const Answer tried = try_values(circuit, wanted, values, budget);
    solver.start_decision();
    const Answer solved = solver.solve(circuit, wanted, values, budget);
    if (tried != Answer::unknown && solved != Answer::unknown) {
      ASSERT_EQ(tried, solved) << round;
    }
    const Answer ordered = try_orders(circuit, wanted, scratch, budget);
    if (ordered != Answer::unknown && solved != Answer::unknown) {
      ASSERT_EQ(ordered, solved) << round;
    }
    refuted += tried == Answer::infeasible ? 1 : 0;
    for (const Literal literal : wanted) {
      if (solved != Answer::feasible) break;
      const std::optional<bool> value = circuit.evaluate(literal.condition, values);
      if (!value) break;
      ASSERT_EQ(value, literal.value) << round;
    }
  }
  EXPECT_GT(refuted, 15);
}

std::string random_formula(std::mt19937& random, unsigned size) {
  const std::string sign = random() % 4 == 0 ? "!" : "";
  if (size == 1) return sign + static_cast<char>('a' + random() % 7);
  const unsigned split = 1 + random() % (size - 1);
  const std::string left = sign + '(' + random_formula(random, split);
  const std::string joined = left + (random() % 2 == 0 ? "&&" : "||");
  return joined + random_formula(random, size - split) + ')';
}

// A random decision with some vectors run, and all that is feasible but missing as its goals.
class SmallProblem {
 public:
  SmallProblem(std::mt19937& random, bool pairs)
      : report_(parse(random_formula(random, 6 + random() % 3))),
        diagram_(report_.decisions.front().diagram),
        feasibility_(forms_of(report_.decisions.front()), solver_, budget_),
        finder_(diagram_, feasibility_),
        paths_(list_paths(finder_, LiteralSet::all(diagram_.size()), 64)) {
    const LiteralSet none(diagram_.size());
    goals_ = {std::vector<Demand>(2 * diagram_.size()), none, none, {}};
    const unsigned one_in = 2 + random() % 8;
    for (const LiteralSet& path : paths_) {
      (random() % one_in == 0 ? goals_.ran : others_).push_back(path);
    }
    const Verdict before = judged({});
    const Verdict at_best = judged(others_);
    const Shape shape(diagram_);
    for (const Literal outcome : LiteralSet::all(diagram_.size())) {
      const ConditionVerdict& has = before.conditions[outcome.condition];
      const ConditionVerdict& could = at_best.conditions[outcome.condition];
      if (pairs && could.unique_cause) {
        if (has.unique_cause) continue;
        const TwoPaths edges{shape.showing({outcome.condition, false}),
                             shape.showing({outcome.condition, true})};
        goals_.demands[outcome.index()] = {
            edges.at(outcome.value), finder_.find(edges, outcome.condition)->at(outcome.value)};
        goals_.paired.add(outcome);
      } else if (could.unmasked.has(outcome.value) && !has.unmasked.has(outcome.value)) {
        goals_.demands[outcome.index()] = {shape.showing(outcome),
                                           *finder_.find(shape.showing(outcome))};
      } else {
        continue;
      }
      goals_.open.add(outcome);
    }
    pairs_ = pairs;
    best_ = score(others_);
  }

  bool worth_trying() const { return !goals_.open.empty() && others_.size() <= 12; }

  void check() {
    const Plan searched = find_fewest(goals_, finder_);
    EXPECT_TRUE(searched.suite.minimal);
    EXPECT_EQ(score(searched.suite.paths), best_);
    EXPECT_FALSE(any_suite_of(searched.suite.paths.size() - 1)) << report_.decisions.front().text;
    if (goals_.paired.empty()) return;
    Plan solved{{others_, false}, others_};
    minimise_forks(solved, goals_, finder_);
    EXPECT_TRUE(solved.suite.minimal);
    EXPECT_EQ(score(solved.suite.paths), best_);
    EXPECT_EQ(solved.suite.paths.size(), searched.suite.paths.size());
  }

 private:
  static Report parse(const std::string& text) {
    Report report;
    add_expression(text, "test", 1, report);
    return report;
  }

  Verdict judged(std::vector<LiteralSet> paths) const {
    paths.insert(paths.end(), goals_.ran.begin(), goals_.ran.end());
    std::vector<Vector> vectors;
    vectors.reserve(paths.size());
    for (const LiteralSet& path : paths) {
      vectors.push_back({path.values(diagram_.size()), result_of(diagram_, path), {}});
    }
    return judge(diagram_, vectors);
  }

  std::uint64_t score(const std::vector<LiteralSet>& added) const {
    const Totals totals = judged(added).totals;
    return totals[Criterion::masking].covered +
           (pairs_ ? totals[Criterion::unique_cause].covered : 0);
  }

  bool any_suite_of(std::size_t size) const {
    for (unsigned subset = 0; subset >> others_.size() == 0; ++subset) {
      if (static_cast<std::size_t>(std::popcount(subset)) != size) continue;
      std::vector<LiteralSet> added;
      for (std::size_t index = 0; index < others_.size(); ++index) {
        if ((subset >> index & 1) != 0) added.push_back(others_[index]);
      }
      if (score(added) == best_) return true;
    }
    return false;
  }

  Report report_;
  const Diagram& diagram_;
  Solver solver_{1};
  Budget budget_{1};
  Feasibility feasibility_;
  PathFinder finder_;
  std::vector<LiteralSet> paths_;
  std::vector<LiteralSet> others_;
  Goals goals_;
  bool pairs_ = false;
  std::uint64_t best_ = 0;
};

// The command hands such small decisions to a third method, which would hide a fault in these two.
TEST(Advice, BothSearchesForLargeDecisionsMatchBruteForce) {
  std::mt19937 random(1);
  for (int tried = 0; tried < 80;) {
    SmallProblem problem(random, tried % 4 != 0);
    if (!problem.worth_trying()) continue;
    problem.check();
    ++tried;
  }
}

}  // namespace
}  // namespace mcdc::advice
