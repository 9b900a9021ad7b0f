#include "criteria/formula.h"

#include <cstddef>

namespace mcdc {
namespace {

using Kind = Formula::Node::Kind;

// A run of conditions that is entered at its first and left by two exits.
struct Block {
  std::uint32_t node = 0;
  std::int32_t entry = 0;
  Successors exits;
};

bool leads_forward(const Diagram& diagram) {
  const auto size = static_cast<std::int64_t>(diagram.size());
  for (std::int64_t condition = 0; condition < size; ++condition) {
    const Successors& next = diagram[static_cast<std::size_t>(condition)];
    if (next.if_false == next.if_true) return false;
    for (const std::int32_t to : {next.if_false, next.if_true}) {
      if (to != kResultFalse && to != kResultTrue && (to <= condition || to >= size)) return false;
    }
  }
  return size > 0;
}

// The exit of `block` that is not `one`.
std::int32_t other_exit(const Block& block, std::int32_t one) {
  return block.exits.if_true == one ? block.exits.if_false : block.exits.if_true;
}

bool has_exit(const Block& block, std::int32_t to) {
  return block.exits.if_true == to || block.exits.if_false == to;
}

// Names each operator, from the root down, by where its true and false lead.
void orient(Formula& formula, const Diagram& diagram, const std::vector<std::int32_t>& shortcuts) {
  std::vector<Successors> exits(formula.nodes.size());
  for (std::size_t index = formula.nodes.size(); index-- > diagram.size();) {
    Formula::Node& node = formula.nodes[index];
    const Successors own = exits[index];
    const auto right = static_cast<std::int32_t>(formula.nodes[node.right].first);
    const bool conjunction = shortcuts[index] == own.if_false;
    node.kind = conjunction ? Kind::conjunction : Kind::disjunction;
    exits[node.left] =
        conjunction ? Successors{own.if_false, right} : Successors{right, own.if_true};
    exits[node.right] = own;
  }
  for (std::size_t condition = 0; condition < diagram.size(); ++condition) {
    formula.nodes[condition].negated = diagram[condition] != exits[condition];
  }
}

}  // namespace

// Two neighbouring blocks are one operator if only the left one enters the right one, and its
// other exit, the short cut, is also an exit of the right one.
//
//   left ----> right ----> x
//     |          |
//     +--------> y
std::optional<Formula> reduce(const Diagram& diagram) {
  if (!leads_forward(diagram)) return {};
  Formula formula;
  formula.nodes.reserve(2 * diagram.size());
  std::vector<std::uint32_t> entries(diagram.size());
  for (std::uint32_t condition = 0; condition < diagram.size(); ++condition) {
    formula.nodes.push_back({.first = condition, .last = condition});
    for (const std::int32_t to : {diagram[condition].if_false, diagram[condition].if_true}) {
      if (!is_result(to)) ++entries[static_cast<std::size_t>(to)];
    }
  }
  std::vector<std::int32_t> shortcuts(diagram.size());
  std::vector<Block> blocks;
  for (std::uint32_t condition = 0; condition < diagram.size(); ++condition) {
    Block right{condition, static_cast<std::int32_t>(condition), diagram[condition]};
    while (!blocks.empty() && entries[static_cast<std::size_t>(right.entry)] == 1) {
      const Block left = blocks.back();
      const std::int32_t shortcut = other_exit(left, right.entry);
      if (!has_exit(left, right.entry) || !has_exit(right, shortcut)) break;
      blocks.pop_back();
      if (!is_result(shortcut)) --entries[static_cast<std::size_t>(shortcut)];
      shortcuts.push_back(shortcut);
      formula.nodes.push_back({.left = left.node,
                               .right = right.node,
                               .first = formula.nodes[left.node].first,
                               .last = condition});
      right = {static_cast<std::uint32_t>(formula.nodes.size() - 1), left.entry, right.exits};
    }
    blocks.push_back(right);
  }
  if (blocks.size() != 1) return {};
  orient(formula, diagram, shortcuts);
  return formula;
}

}  // namespace mcdc
