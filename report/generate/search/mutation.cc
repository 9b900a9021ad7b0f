#include "generate/search/mutation.h"

#include <set>

#include "generate/search/simpler.h"
#include "notes/hash.h"

namespace mcdc::generate {

Mutator::Mutator(const Subject& subject, const Inputs& inputs) : inputs_(inputs) {
  std::set<std::uint64_t> constants = {0};
  for (const std::uint32_t function : subject.reachable()) {
    for (const ir::Operand& operand : subject.function(function).operands) {
      const bool is_integer = subject.type(operand.type).kind == ir::Type::Kind::integer;
      if (operand.kind == ir::Operand::Kind::constant && is_integer) constants.insert(operand.low);
    }
  }
  constants_.assign(constants.begin(), constants.end());
}

std::uint64_t Mutator::random(std::uint64_t count) { return (state_ = mix(state_, 1)) % count; }

RunPtr Mutator::pick() { return runs_[std::max(random(runs_.size()), random(runs_.size()))]; }

Bits Mutator::new_value(const Run& run, const Variable& variable, Bits old) {
  const ir::Type& type = inputs_.type_of(variable);
  if (variable.target != 0) return old == 0 ? inputs_.object(variable.target).base : 0;
  if (type.kind == ir::Type::Kind::floating) {
    const double step = (static_cast<double>(random(201)) - 100) / (random(2) == 0 ? 1 : 100);
    return floating_bits(random(2) == 0 ? step : as_floating(old, type.bits) + step, type.bits);
  }
  switch (random(8)) {
    case 0:
    case 1:
      return random(4);
    case 2:
      return random(20);
    case 3:
      return old + random(7) - 3;
    case 4:
      return (Bits{1} << random(12)) - random(2);
    case 5: {
      const VariableId other = run.reads[random(run.reads.size())];
      return inputs_.variable(other).target != 0 ? old : inputs_.value_of(other, run.assignment);
    }
    default:
      return Bits{constants_[random(constants_.size())]} + random(3) - 1;
  }
}

Assignment Mutator::mutate(const Run& run) {
  Assignment changed = run.assignment;
  for (std::uint64_t left = 1 + random(1 + random(6)); left > 0 && !run.reads.empty(); --left) {
    // What a run reads first is most often a size or a mode.
    const VariableId id =
        run.reads[random(std::min<std::uint64_t>(run.reads.size(), 16U << random(6)))];
    const Variable& variable = inputs_.variable(id);
    const Bits value =
        new_value(run, variable, inputs_.value_of(id, changed)) & all_ones(variable.width);
    if (is_allowed(inputs_, variable, value)) changed[id] = value;
  }
  return changed;
}

}  // namespace mcdc::generate
