#include "install/reference.h"

#include <fmt/format.h>

#include <algorithm>

namespace mcdc::install {
namespace {

using Evaluations = std::map<std::string, Evaluation>;  // by their values

// `live` is false in an operand that is short-circuited.
bool walk(const Expression& node, unsigned row, bool live, Evaluation& evaluation) {
  if (node.operation == 'c') {
    const bool value = (row >> evaluation.values.size() & 1U) != 0;
    evaluation.values += !live ? '-' : value ? 'T' : 'F';
    return value;
  }
  if (node.operation == '!') return !walk(node.operands[0], row, live, evaluation);

  const bool deciding = node.operation == '|';
  const std::size_t left_begin = evaluation.values.size();
  const bool left = walk(node.operands[0], row, live, evaluation);
  const std::size_t left_end = evaluation.values.size();
  const bool right_is_live = live && left != deciding;
  const bool right = walk(node.operands[1], row, right_is_live, evaluation);
  if (right_is_live && right == deciding) {
    for (std::size_t i = left_begin; i < left_end; ++i) evaluation.masked.insert(i);
  }
  return left == deciding ? left : right;
}

std::string spell_from(const Expression& node, const std::vector<std::string>& conditions,
                       std::size_t& next) {
  if (node.operation == 'c') return conditions[next++];
  std::vector<std::string> parts;
  for (const Expression& operand : node.operands) {
    const std::string text = spell_from(operand, conditions, next);
    const bool bare =
        operand.operation == '!' || (operand.operation == 'c' && node.operation != '!');
    parts.push_back(bare ? text : "(" + text + ")");
  }
  if (node.operation == '!') return "!" + parts[0];
  return fmt::format("{0} {1}{1} {2}", parts[0], node.operation, parts[1]);
}

Evaluations evaluate_rows(const Expression& expression, const std::vector<unsigned>& rows) {
  Evaluations distinct;
  for (const unsigned row : rows) {
    const Evaluation evaluation = evaluate_row(expression, row);
    distinct[evaluation.values] = evaluation;
  }
  return distinct;
}

bool is_unique_cause_pair(const Evaluation& a, const Evaluation& b, std::size_t condition) {
  for (std::size_t i = 0; i < a.values.size(); ++i) {
    const bool opposite = a.values[i] != '-' && b.values[i] != '-' && a.values[i] != b.values[i];
    if (opposite != (i == condition)) return false;
  }
  return a.result != b.result;
}

}  // namespace

std::vector<Expression> all_shapes(std::size_t size) {
  if (size == 1) return {Expression{}};
  std::vector<Expression> shapes;
  for (std::size_t split = 1; split < size; ++split) {
    for (const Expression& left : all_shapes(split)) {
      for (const Expression& right : all_shapes(size - split)) {
        for (const char operation : {'&', '|'}) shapes.push_back({operation, {left, right}});
      }
    }
  }
  return shapes;
}

std::string spell(const Expression& expression, const std::vector<std::string>& conditions) {
  std::size_t next = 0;
  return spell_from(expression, conditions, next);
}

Evaluation evaluate_row(const Expression& expression, unsigned row) {
  Evaluation evaluation;
  evaluation.result = walk(expression, row, true, evaluation);
  return evaluation;
}

Findings findings_by_definition(const Expression& expression, const std::vector<unsigned>& rows) {
  const std::size_t size = evaluate_row(expression, 0).values.size();
  const Evaluations ran = evaluate_rows(expression, rows);
  std::vector<unsigned> every_row(std::size_t{1} << size);
  std::generate(every_row.begin(), every_row.end(), [row = 0U]() mutable { return row++; });

  std::vector<std::string> vectors;
  std::set<bool> results;
  std::set<std::string> seen;
  std::set<std::string> unmasked;
  std::set<std::size_t> paired;
  for (const auto& [values, evaluation] : ran) {
    vectors.push_back(fmt::format("{}:{:d}", values, evaluation.result));
    results.insert(evaluation.result);
    for (std::size_t i = 0; i < size; ++i) {
      if (values[i] == '-') continue;
      const std::string outcome = fmt::format("{}{}", i + 1, values[i]);
      seen.insert(outcome);
      if (!evaluation.masked.contains(i)) unmasked.insert(outcome);
      for (const auto& other : ran) {
        if (is_unique_cause_pair(evaluation, other.second, i)) paired.insert(i + 1);
      }
    }
  }
  const auto score = [](std::size_t covered, std::size_t total) {
    return fmt::format("{}/{}", covered, total);
  };
  return {{"vectors", fmt::format("{}", fmt::join(vectors, " "))},
          {"unmasked", fmt::format("{}", fmt::join(unmasked, " "))},
          {"paired", fmt::format("{}", fmt::join(paired, " "))},
          {"decision", score(results.size(), 2)},
          {"condition", score(seen.size(), 2 * size)},
          {"masking", score(unmasked.size(), 2 * size)},
          {"unique-cause", score(paired.size(), size)},
          {"mcc", score(ran.size(), evaluate_rows(expression, every_row).size())}};
}

}  // namespace mcdc::install
