#include "advice/edges.h"

#include <algorithm>

namespace mcdc::advice {
namespace {

// Where an edge leads, with the results placed after the last condition.
std::uint32_t target_of(const Diagram& diagram, Literal edge) {
  const std::int32_t next = diagram[edge.condition].on(edge.value);
  return is_result(next) ? static_cast<std::uint32_t>(diagram.size())
                         : static_cast<std::uint32_t>(next);
}

LiteralSet not_skipping(const Diagram& diagram, std::uint32_t condition) {
  LiteralSet edges = LiteralSet::all(diagram.size());
  for (std::uint32_t before = 0; before < condition; ++before) {
    for (const bool value : {false, true}) {
      if (target_of(diagram, {before, value}) > condition) edges.remove({before, value});
    }
  }
  return edges;
}

LiteralSet pruned(const Diagram& diagram, LiteralSet edges) {
  prune(diagram, edges);
  return edges;
}

}  // namespace

bool prune(const Diagram& diagram, LiteralSet& edges) {
  const auto size = static_cast<std::uint32_t>(diagram.size());
  for (std::uint32_t condition = size; condition-- > 0;) {
    for (const bool value : {false, true}) {
      const std::uint32_t target = target_of(diagram, {condition, value});
      if (target < size && !edges.has_either(target)) edges.remove({condition, value});
    }
  }
  LiteralSet reached(size);
  reached.add_both(0);
  for (const Literal edge : edges) {
    const std::uint32_t target = target_of(diagram, edge);
    if (target < size && reached.has(edge)) reached.add_both(target);
  }
  edges &= reached;
  return edges.has_either(0);
}

LiteralSet unavoidable(const Diagram& diagram, const LiteralSet& edges) {
  LiteralSet found(diagram.size());
  std::uint32_t farthest = 0;
  for (const Literal edge : edges) {
    if (farthest <= edge.condition && !edges.has(edge.opposite())) found.add(edge);
    farthest = std::max(farthest, target_of(diagram, edge));
  }
  return found;
}

LiteralSet reaching(const Diagram& diagram, std::uint32_t condition) {
  return pruned(diagram, not_skipping(diagram, condition));
}

LiteralSet evaluating(const Diagram& diagram, Literal literal) {
  LiteralSet edges = not_skipping(diagram, literal.condition);
  edges.remove(literal.opposite());
  return pruned(diagram, std::move(edges));
}

LiteralSet giving(const Diagram& diagram, bool result) {
  LiteralSet edges = LiteralSet::all(diagram.size());
  const std::int32_t unwanted = result ? kResultFalse : kResultTrue;
  for (const Literal edge : edges) {
    if (diagram[edge.condition].on(edge.value) == unwanted) edges.remove(edge);
  }
  return pruned(diagram, std::move(edges));
}

bool result_of(const Diagram& diagram, const LiteralSet& path) {
  std::int32_t next = 0;
  while (!is_result(next)) {
    const auto condition = static_cast<std::uint32_t>(next);
    next = diagram[condition].on(path.has({condition, true}));
  }
  return next == kResultTrue;
}

Shape::Shape(const Diagram& diagram) : diagram_(diagram), formula_(reduce(diagram).value()) {}

std::vector<Shape::Sibling> Shape::siblings_after(std::uint32_t condition) const {
  std::vector<Sibling> siblings;
  Successors exits;
  const Formula::Node* node = &formula_.root();
  while (node->kind != Formula::Node::Kind::condition) {
    const Formula::Node& right = formula_.nodes[node->right];
    if (condition >= right.first) {
      node = &right;
      continue;
    }
    const bool conjunction = node->kind == Formula::Node::Kind::conjunction;
    siblings.push_back({right.first, right.last, exits.on(!conjunction)});
    (conjunction ? exits.if_true : exits.if_false) = static_cast<std::int32_t>(right.first);
    node = &formula_.nodes[node->left];
  }
  return siblings;
}

LiteralSet Shape::showing(Literal literal) const {
  LiteralSet edges = not_skipping(diagram_, literal.condition);
  edges.remove(literal.opposite());
  for (const Sibling& sibling : siblings_after(literal.condition)) {
    for (std::uint32_t condition = sibling.first; condition <= sibling.last; ++condition) {
      for (const bool value : {false, true}) {
        if (diagram_[condition].on(value) == sibling.masking_exit) edges.remove({condition, value});
      }
    }
  }
  return pruned(diagram_, std::move(edges));
}

// Evaluation must reach the condition, and then no operand to its right may mask it, whichever of
// the condition's values would evaluate that operand. So these operands are tried one after
// another.
Diagram Shape::sensitive_to(std::uint32_t condition) const {
  Diagram sensitive = diagram_;
  const auto after = [&](std::uint32_t last) {
    return last + 1 == size() ? kResultTrue : static_cast<std::int32_t>(last + 1);
  };
  const auto redirect = [&](std::uint32_t first, std::uint32_t last, const auto& exit_for) {
    for (std::uint32_t inside = first; inside <= last; ++inside) {
      for (std::int32_t* next : {&sensitive[inside].if_false, &sensitive[inside].if_true}) {
        if (is_result(*next) || static_cast<std::uint32_t>(*next) > last) *next = exit_for(*next);
      }
    }
  };
  redirect(0, condition, [](std::int32_t) { return kResultFalse; });
  sensitive[condition] = {after(condition), after(condition)};
  for (const Sibling& sibling : siblings_after(condition)) {
    redirect(sibling.first, sibling.last, [&](std::int32_t exit) {
      return exit == sibling.masking_exit ? kResultFalse : after(sibling.last);
    });
  }
  return sensitive;
}

}  // namespace mcdc::advice
