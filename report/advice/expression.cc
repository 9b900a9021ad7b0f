#include "advice/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "advice/advice.h"
#include "notes/hash.h"

namespace mcdc::advice {
namespace {

// The nodes come after their operands, so loops over them do what recursion would, at any depth.
class ExpressionReader {
 public:
  ExpressionReader(std::string_view text, std::uint32_t line)
      : text_(text), line_(line), nodes_(parse_expression(text, pool_)), facts_(nodes_.size()) {
    find_constants();
    find_roles();
  }

  void add_to(Report& report, const std::string& file) {
    Decision decision;
    describe(decision, file);
    std::vector<std::uint32_t> tests;
    std::vector<std::uint32_t> lost;
    std::uint32_t operand = 0;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const ExpressionNode& node = nodes_[index];
      Facts& facts = facts_[index];
      if (facts.role == Role::inside_operand || node.kind != Kind::operand) continue;
      if (facts.constant) {
        decision.constants.emplace_back(text_of(node));
      } else if (facts.role == Role::without_effect) {
        lost.push_back(operand);
      } else {
        if (tests.size() == kMostConditions) {
          throw SyntaxError(node.begin,
                            fmt::format("more conditions than the limit of {}", kMostConditions));
        }
        facts.entry = static_cast<std::int32_t>(tests.size());
        tests.push_back(truth_of(node.term, pool_));
        decision.conditions.push_back(
            {std::string(text_of(node)), true, range_of(node), {}, operand});
      }
      ++operand;
    }
    if (tests.empty() && lost.empty()) {
      throw SyntaxError(nodes_.back().begin, "the expression is constant, so it has no condition");
    }
    if (!lost.empty()) report.unmeasured.push_back(unmeasured(file, lost, tests.empty()));
    if (tests.empty()) return;
    decision.diagram = link(tests.size());
    decision.instances.emplace_back().typed.push_back(pool_.extract(std::move(tests)));
    report.decisions.push_back(std::move(decision));
  }

 private:
  using Kind = ExpressionNode::Kind;
  enum class Role : std::uint8_t { inside_operand, without_effect, deciding };

  struct Facts {
    std::optional<bool> constant;
    Role role = Role::inside_operand;
    std::int32_t entry = 0;  // its first condition
    Successors exits;
  };

  static bool joins(const ExpressionNode& node) { return node.kind >= Kind::conjunction; }

  std::string_view text_of(const ExpressionNode& node) const {
    return text_.substr(node.begin, node.end - node.begin);
  }

  // All that parses is ASCII, so bytes are columns.
  Range range_of(const ExpressionNode& node) const {
    return {{line_, static_cast<std::uint32_t>(node.begin + 1)},
            {line_, static_cast<std::uint32_t>(node.end + 1)}};
  }

  void describe(auto& entry, const std::string& file) const {
    entry.file = file;
    entry.range = range_of(nodes_.back());
    entry.text = text_of(nodes_.back());
    entry.fingerprint = mix(0, entry.text);
    entry.site = mix(entry.fingerprint, line_);
  }

  Unmeasured unmeasured(const std::string& file, const std::vector<std::uint32_t>& lost,
                        bool whole) const {
    Unmeasured entry;
    describe(entry, file);
    entry.kind = notes::Unmeasured::Kind::folded;
    entry.reason = whole ? fmt::format("a constant makes it always {}", *facts_.back().constant)
                         : "a constant leaves some of its operands without effect";
    entry.operands = lost;
    entry.paths = lost.size() + (whole ? 1 : 0);
    entry.whole = whole;
    return entry;
  }

  void find_constants() {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const ExpressionNode& node = nodes_[index];
      const std::optional<bool> left = facts_[node.left].constant;
      std::optional<bool>& own = facts_[index].constant;
      if (node.kind == Kind::operand) {
        if (pool_[node.term].op == Term::Op::constant) own = pool_[node.term].constant != 0;
      } else if (joins(node)) {
        const bool decisive = node.kind == Kind::disjunction;
        const std::optional<bool> right = facts_[node.right].constant;
        if (left == decisive || right == decisive) {
          own = decisive;
        } else if (left && right) {
          own = !decisive;
        }
      } else if (left) {
        own = *left != (node.kind == Kind::negation);
      }
    }
  }

  void find_roles() {
    facts_.back().role = Role::deciding;
    for (std::size_t index = nodes_.size(); index-- > 0;) {
      const ExpressionNode& node = nodes_[index];
      Facts& facts = facts_[index];
      if (facts.role == Role::inside_operand) continue;
      if (facts.constant) facts.role = Role::without_effect;
      if (node.kind != Kind::operand) facts_[node.left].role = facts.role;
      if (joins(node)) facts_[node.right].role = facts.role;
    }
  }

  bool decides(std::size_t index) const { return facts_[index].role == Role::deciding; }

  Diagram link(std::size_t conditions) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const ExpressionNode& node = nodes_[index];
      if (node.kind == Kind::operand) continue;
      facts_[index].entry = facts_[decides(node.left) ? node.left : node.right].entry;
    }
    Diagram diagram(conditions);
    for (std::size_t index = nodes_.size(); index-- > 0;) {
      if (!decides(index)) continue;
      const ExpressionNode& node = nodes_[index];
      Successors exits = facts_[index].exits;
      if (node.kind == Kind::operand) {
        diagram[static_cast<std::size_t>(facts_[index].entry)] = exits;
        continue;
      }
      if (node.kind == Kind::negation) std::swap(exits.if_false, exits.if_true);
      if (joins(node) && decides(node.right)) {
        facts_[node.right].exits = exits;
        (node.kind == Kind::conjunction ? exits.if_true : exits.if_false) =
            facts_[node.right].entry;
      }
      facts_[node.left].exits = exits;
    }
    return diagram;
  }

  std::string_view text_;
  std::uint32_t line_;
  TermPool pool_;
  std::vector<ExpressionNode> nodes_;
  std::vector<Facts> facts_;
};

}  // namespace

void add_expression(std::string_view text, const std::string& file, std::uint32_t line,
                    Report& report) {
  ExpressionReader(text, line).add_to(report, file);
}

}  // namespace mcdc::advice
