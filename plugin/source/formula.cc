#include "source/formula.h"

#include <algorithm>

namespace mcdc::source {
namespace {

class Reducer {
 public:
  Reducer(const Formula& formula, std::vector<std::optional<bool>> known)
      : formula_(formula), known_(std::move(known)), condition_of_(formula.size()) {}

  Reduction run(std::uint32_t root) {
    for (std::uint32_t node = formula_[root].first; node <= root; ++node) propagate(node);
    collect(root);
    reduction_.diagram.resize(reduction_.conditions.size());
    link(root, kResultFalse, kResultTrue);
    return std::move(reduction_);
  }

 private:
  void propagate(std::uint32_t index) {
    const FormulaNode& node = formula_[index];
    if (known_[index] || node.is_operand()) return;
    const std::optional<bool> left = known_[node.left];
    if (!node.is_binary()) {
      if (left) known_[index] = !*left;
    } else if (left == node.deciding_value() || known_[node.right] == node.deciding_value()) {
      known_[index] = node.deciding_value();
    } else if (left) {
      known_[index] = known_[node.right];
    }
  }

  void collect(std::uint32_t index) {
    const FormulaNode& node = formula_[index];
    if (const std::optional<bool> value = known_[index]) {
      reduction_.folded.push_back({index, *value});
    } else if (node.is_operand()) {
      condition_of_[index] = static_cast<std::int32_t>(reduction_.conditions.size());
      reduction_.conditions.push_back(index);
    } else {
      collect(node.left);
      if (node.is_binary()) collect(node.right);
    }
  }

  // Returns where the evaluation of a node starts.
  //
  //   l && r:  l --true--> r --true--> if_true      l || r:  l --false--> r --false--> if_false
  //            +-----------+--false--> if_false              +------------+---true---> if_true
  std::int32_t link(std::uint32_t index, std::int32_t if_false, std::int32_t if_true) {
    const FormulaNode& node = formula_[index];
    if (const std::optional<bool> value = known_[index]) return *value ? if_true : if_false;
    if (node.is_operand()) {
      reduction_.diagram[static_cast<std::size_t>(condition_of_[index])] = {if_false, if_true};
      return condition_of_[index];
    }
    if (!node.is_binary()) {
      std::swap(if_false, if_true);
    } else {
      (node.deciding_value() ? if_false : if_true) = link(node.right, if_false, if_true);
    }
    return link(node.left, if_false, if_true);
  }

  const Formula& formula_;
  std::vector<std::optional<bool>> known_;
  std::vector<std::int32_t> condition_of_;
  Reduction reduction_;
};

}  // namespace

bool has_one_operand(const Formula& formula) {
  return std::ranges::none_of(formula, &FormulaNode::is_binary);
}

Reduction reduce(const Formula& formula, std::uint32_t root,
                 std::vector<std::optional<bool>> known) {
  return Reducer(formula, std::move(known)).run(root);
}

}  // namespace mcdc::source
