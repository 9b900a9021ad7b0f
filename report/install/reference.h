// The self-test's decisions, and what the definitions say of them. This uses neither diagrams nor
// criteria/, so that the self-test does not compare the product with itself.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace mcdc::install {

struct Expression {
  char operation = 'c';  // 'c' for a condition, '!', '&' or '|'
  std::vector<Expression> operands;
};

// Every way to join `size` conditions with && and ||.
std::vector<Expression> all_shapes(std::size_t size);

// With `conditions` in source order.
std::string spell(const Expression& expression, const std::vector<std::string>& conditions);

struct Evaluation {
  std::string values;
  bool result = false;
  std::set<std::size_t> masked;
};

// Bit i of `row` is the value of condition i.
Evaluation evaluate_row(const Expression& expression, unsigned row);

// What is compared, in words: "vectors" gives "F-:0 TT:1", "masking" gives "3/4".
using Findings = std::map<std::string, std::string>;

// The vectors, each condition's verdicts, and the five scores, after running `rows`.
Findings findings_by_definition(const Expression& expression, const std::vector<unsigned>& rows);

}  // namespace mcdc::install
