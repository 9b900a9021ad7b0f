#include "install/selftest_program.h"

#include <fmt/format.h>

#include <array>
#include <random>

namespace mcdc::install {
namespace {

constexpr std::size_t kMostConditions = 4;

// Each is true when its variable is 1, and false when it is 0.
constexpr std::array kOperands{"{}", "is({})", "{} > 0", "{} != 0", "1 <= {}", "{} & 1"};
constexpr std::array kStatements{
    "if ({}) return 1; return 0;",
    "while ({}) return 1; return 0;",
    "return 1 - (({}) ? 0 : is(1));",
    "int r = {}; return r;",
};

Expression with_negations(Expression node, std::minstd_rand& random) {
  for (Expression& operand : node.operands) operand = with_negations(operand, random);
  return random() % 3 == 0 ? Expression{'!', {node}} : node;
}

struct ProgramWriter {
  // The standard fixes this generator's output.
  std::minstd_rand random;
  std::string functions = "int is(int x) { return x; }\n";
  std::string calls;
  std::vector<SelftestCase> cases;

  // Runs it with about one row in `thinning`.
  void add(const Expression& expression, std::size_t size, unsigned thinning) {
    const auto line = static_cast<std::uint32_t>(cases.size() + 2);
    std::vector<std::string> conditions;
    for (std::size_t i = 0; i < size; ++i) {
      const char* operand = kOperands.at(random() % kOperands.size());
      conditions.push_back(fmt::format(fmt::runtime(operand), static_cast<char>('a' + i)));
    }
    const std::string text = spell(expression, conditions);
    // A lone operand that is stored is no decision.
    const char* statement = kStatements.at(random() % (kStatements.size() - (size == 1 ? 1 : 0)));
    functions += fmt::format("int line{}(int a, int b, int c, int d) {{ {} }}\n", line,
                             fmt::format(fmt::runtime(statement), text));

    std::vector<unsigned> rows;
    for (unsigned row = 0; row < 1U << size; ++row) {
      if (random() % thinning != 0) continue;
      rows.push_back(row);
      calls +=
          fmt::format("  wrong |= line{}({}, {}, {}, {}) ^ {:d};\n", line, row & 1U, row >> 1U & 1U,
                      row >> 2U & 1U, row >> 3U, evaluate_row(expression, row).result);
    }
    cases.push_back(
        {line,
         {{"text", text}, {"conditions", fmt::format("{}", fmt::join(conditions, ", "))}},
         findings_by_definition(expression, rows)});
  }
};

}  // namespace

SelftestProgram selftest_program() {
  ProgramWriter writer;
  for (std::size_t size = 1; size <= kMostConditions; ++size) {
    for (const Expression& shape : all_shapes(size)) {
      writer.add(with_negations(shape, writer.random), size, 1);
      writer.add(shape, size, 2);
      writer.add(with_negations(shape, writer.random), size, 4);
    }
  }
  return {fmt::format("{}int main(void) {{\n  int wrong = 0;\n{}  return wrong;\n}}\n",
                      writer.functions, writer.calls),
          writer.cases};
}

}  // namespace mcdc::install
