// The criteria against their definitions, worked out on the expression tree.
#include "criteria/criteria.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "criteria/formula.h"
#include "criteria/masking.h"

namespace mcdc {
namespace {

struct DefinedExpression {
  std::size_t first = 0;  // it spans the conditions first..last
  std::size_t last = 0;
  bool negated = false;
  bool conjunction = false;
  std::vector<DefinedExpression> operands;  // none, or two

  static DefinedExpression random(std::mt19937& dice, std::size_t first, std::size_t last) {
    DefinedExpression expression{first, last, dice() % 3 == 0, dice() % 2 == 0, {}};
    if (first == last) return expression;
    const std::size_t split = first + dice() % (last - first);
    expression.operands = {random(dice, first, split), random(dice, split + 1, last)};
    return expression;
  }

  void compile(Successors exits, Diagram& diagram) const {
    if (negated) std::swap(exits.if_false, exits.if_true);
    if (operands.empty()) return diagram.push_back(exits);
    const auto right = static_cast<std::int32_t>(operands[1].first);
    operands[0].compile(
        conjunction ? Successors{exits.if_false, right} : Successors{right, exits.if_true},
        diagram);
    operands[1].compile(exits, diagram);
  }

  // Notes, for each masked condition, the last one evaluated in the nearest operand that masks it.
  bool run(const std::string& values, std::vector<std::int32_t>& masked_by) const {
    if (operands.empty()) {
      masked_by[first] = kUnmasked;
      return (values[first] == 'T') != negated;
    }
    if (operands[0].run(values, masked_by) != conjunction) return !conjunction != negated;
    const bool right = operands[1].run(values, masked_by);
    for (std::size_t at = first; right != conjunction && at <= operands[0].last; ++at) {
      if (masked_by[at] != kUnmasked) continue;
      masked_by[at] = static_cast<std::int32_t>(values.find_last_not_of('-', last));
    }
    return right != negated;
  }
};

bool is_unique_cause_pair(const Vector& one, const Vector& other, std::size_t condition) {
  for (std::size_t at = 0; at < one.values.size(); ++at) {
    const bool opposite = one.values[at] + other.values[at] == 'T' + 'F';
    if (opposite != (at == condition)) return false;
  }
  return one.result != other.result;
}

std::vector<Vector> every_vector(const Diagram& diagram) {
  const PathNumbering numbering(diagram);
  std::vector<Vector> vectors;
  for (std::uint64_t number = 0; number < numbering.count(); ++number) {
    PathNumbering::Path path = numbering.path(number);
    vectors.push_back({std::move(path.values), path.result, {}});
  }
  return vectors;
}

bool formula_value(const Formula& formula, const Formula::Node& node, const std::string& values) {
  if (node.kind == Formula::Node::Kind::condition)
    return (values[node.first] == 'T') != node.negated;
  const bool left = formula_value(formula, formula.nodes[node.left], values);
  if (left != (node.kind == Formula::Node::Kind::conjunction)) return left;
  return formula_value(formula, formula.nodes[node.right], values);
}

TEST(Criteria, FollowTheirDefinitionsOnRandomDecisions) {
  std::mt19937 dice(1);
  for (int round = 0; round < 2000; ++round) {
    const DefinedExpression expression = DefinedExpression::random(dice, 0, dice() % 9);
    Diagram diagram;
    expression.compile({}, diagram);
    const Formula formula = reduce(diagram).value();
    std::vector<Vector> ran = every_vector(diagram);
    const std::size_t paths = ran.size();
    std::shuffle(ran.begin(), ran.end(), dice);
    ran.resize(dice() % (paths + 1));

    std::set<std::pair<std::size_t, char>> evaluated;
    std::set<std::pair<std::size_t, char>> unmasked;
    std::set<bool> results;
    for (const Vector& vector : ran) {
      std::vector<std::int32_t> masked_by(diagram.size(), kNotEvaluated);
      ASSERT_EQ(expression.run(vector.values, masked_by), vector.result);
      ASSERT_EQ(maskers(diagram, vector.values), masked_by) << vector.values;
      ASSERT_EQ(evaluate(diagram, vector.values), vector.result);
      ASSERT_EQ(formula_value(formula, formula.root(), vector.values), vector.result);
      results.insert(vector.result);
      for (std::size_t at = 0; at < diagram.size(); ++at) {
        if (masked_by[at] != kNotEvaluated) evaluated.emplace(at, vector.values[at]);
        if (masked_by[at] == kUnmasked) unmasked.emplace(at, vector.values[at]);
      }
    }

    const Verdict verdict = judge(diagram, ran);
    std::uint64_t paired = 0;
    for (std::size_t at = 0; at < diagram.size(); ++at) {
      bool has_pair = false;
      for (const Vector& one : ran) {
        for (const Vector& other : ran) has_pair = has_pair || is_unique_cause_pair(one, other, at);
      }
      const ConditionVerdict& condition = verdict.conditions[at];
      ASSERT_EQ(condition.unmasked.has(true), unmasked.contains({at, 'T'}));
      ASSERT_EQ(condition.unmasked.has(false), unmasked.contains({at, 'F'}));
      ASSERT_EQ(condition.unique_cause.has_value(), has_pair);
      if (!has_pair) continue;
      ++paired;
      const Vector& when_true = ran[condition.unique_cause->when_true];
      ASSERT_EQ(when_true.values[at], 'T');
      ASSERT_TRUE(is_unique_cause_pair(when_true, ran[condition.unique_cause->when_false], at));
    }
    const std::uint64_t size = diagram.size();
    ASSERT_EQ(verdict.totals[Criterion::decision], (Coverage{results.size(), 2}));
    ASSERT_EQ(verdict.totals[Criterion::condition], (Coverage{evaluated.size(), 2 * size}));
    ASSERT_EQ(verdict.totals[Criterion::masking], (Coverage{unmasked.size(), 2 * size}));
    ASSERT_EQ(verdict.totals[Criterion::unique_cause], (Coverage{paired, size}));
    ASSERT_EQ(verdict.totals[Criterion::mcc], (Coverage{ran.size(), paths}));
  }
}

TEST(Criteria, CoverAThousandConditionsAndTensOfThousandsOfVectors) {
  Diagram chain;  // c0 && c1 && ...
  for (std::int32_t next = 1; next <= 1000; ++next) {
    chain.push_back({kResultFalse, next == 1000 ? kResultTrue : next});
  }
  Diagram pairs;  // (c0 || c1) && (c2 || c3) && ...
  for (std::int32_t next = 2; next <= 30; next += 2) {
    const std::int32_t after = next == 30 ? kResultTrue : next;
    pairs.insert(pairs.end(), {{next - 1, after}, {kResultFalse, after}});
  }
  EXPECT_EQ(judge(chain, every_vector(chain)).totals[Criterion::unique_cause],
            (Coverage{1000, 1000}));
  const Totals totals = judge(pairs, every_vector(pairs)).totals;
  EXPECT_EQ(totals[Criterion::mcc], (Coverage{65535, 65535}));
  EXPECT_EQ(totals[Criterion::unique_cause], (Coverage{30, 30}));
}

TEST(Formula, RefusesWhatNoOperatorsGive) {
  const Successors last{kResultFalse, kResultTrue};
  EXPECT_FALSE(reduce({}));
  EXPECT_FALSE(reduce({{2, 1}, last, last}));                   // c0 ? c1 : c2
  EXPECT_FALSE(reduce({last, last}));                           // one is never reached
  EXPECT_FALSE(reduce({{1, 1}, last}));                         // one has no effect
  EXPECT_FALSE(reduce({{kResultFalse, 1}, {0, kResultTrue}}));  // a loop
  EXPECT_FALSE(reduce({{kResultFalse, 1}}));
  EXPECT_FALSE(reduce({{-3, kResultTrue}}));
}

TEST(Criteria, CountWhatIsUnmeasuredAsUncovered) {
  Report report;
  Unmeasured& entry = report.unmeasured.emplace_back();
  entry.operands = {0, 1};
  entry.paths = 3;
  const Totals sum = judge(report).totals;
  EXPECT_EQ(sum[Criterion::decision], (Coverage{0, 2}));
  EXPECT_EQ(sum[Criterion::masking], (Coverage{0, 4}));
  EXPECT_EQ(sum[Criterion::unique_cause], (Coverage{0, 2}));
  EXPECT_EQ(sum[Criterion::mcc], (Coverage{0, 3}));
}

}  // namespace
}  // namespace mcdc
