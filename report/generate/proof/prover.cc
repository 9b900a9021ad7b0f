#include "generate/proof/prover.h"

#include <algorithm>
#include <optional>

#include "generate/proof/flow.h"
#include "generate/terms/arithmetic.h"

namespace mcdc::generate {
namespace {

// Past either, a callee is walked on its own, with any arguments.
constexpr unsigned kDeepestInlining = 4;
constexpr std::uint64_t kMostInlinedInstructions = 30'000;

bool is_never(const Value& truth) { return truth.term == 0 && !truth.is_true(); }

}  // namespace

// Bits at a known distance from an address.
struct KnownPlace {
  TermId base = 0;
  Bits bit_offset = 0;
  unsigned width = 0;

  auto operator<=>(const KnownPlace&) const = default;
};

// What holds whenever control is at some point.
struct Knowledge {
  Value is_reached = constant(0, 1);
  std::map<KnownPlace, Value> memory;
};

// One call of one function. The concrete bits of values with a term mean nothing here.
class Prover::Walk {
 public:
  struct Shared {
    std::vector<std::uint32_t> alone;          // the functions to walk with any arguments
    std::map<std::uint32_t, Value> addresses;  // of globals
    std::set<TermId> objects;                  // the addresses of distinct variables
    std::uint64_t instructions = 0;
  };

  Walk(Prover& prover, Shared& shared, std::uint32_t function, unsigned depth)
      : prover_(prover),
        subject_(prover.subject_),
        terms_(prover.terms_),
        shared_(shared),
        index_(function),
        function_(subject_.function(function)),
        depth_(depth),
        operands_(function_.operands.size()) {}

  // Leaves in `now` what is known after the call, and gives the result.
  Value run(Knowledge& now, const std::vector<Value>& arguments) {
    for (std::size_t at = 0; at < std::min(arguments.size(), function_.parameters.size()); ++at) {
      const std::uint32_t operand = function_.parameters[at].operand;
      const bool is_computed = function_.operands[operand].kind == ir::Operand::Kind::computed;
      if (is_computed && arguments[at].width == width_of(operand))
        operands_[operand] = arguments[at];
    }
    const Flow flow = flow_of(function_);
    const bool is_regular = flow.is_reducible && !function_.is_irregular;
    std::vector<Knowledge> entering(function_.blocks.size());
    entering.front() = now;
    for (const std::uint32_t index : flow.order) {
      if (!is_regular) {
        entering[index] = {now.is_reached, {}};
        std::fill(operands_.begin(), operands_.end(), Value{});
      }
      walk_block(index, std::move(entering[index]), flow, entering);
    }
    for (auto& [decision, evaluation] : evaluations_) {
      // Its probes may have been walked in another order than they run in.
      if (!is_regular) evaluation.assign(evaluation.size(), {now.is_reached, now.is_reached});
      prover_.evaluations_[decision].push_back(std::move(evaluation));
    }
    if (!is_regular) {
      now.memory.clear();
      return {};
    }
    now = std::move(leaving_);
    return result_;
  }

 private:
  unsigned width_of(std::uint32_t operand) const {
    return std::max(1U, subject_.type(function_.operands[operand].type).bits);
  }

  Value unknown(unsigned width) { return terms_.variable(prover_.unknowns_++, 0, width); }

  Value new_object() {
    const Value address = unknown(subject_.program().pointer_bits);
    shared_.objects.insert(address.term);
    return address;
  }

  Value read(std::uint32_t index) {
    Value& value = operands_[index];
    if (value.width != 0) return value;
    const ir::Operand& operand = function_.operands[index];
    if (operand.kind == ir::Operand::Kind::constant) {
      return value = constant(Bits{operand.high} << 64 | operand.low, width_of(index));
    }
    if (operand.kind == ir::Operand::Kind::local) return value = new_object();
    if (operand.kind != ir::Operand::Kind::global) return value = unknown(width_of(index));
    Value& base = shared_.addresses[operand.index];
    if (base.width == 0) {
      // Another file may define two external names as one object.
      const bool is_external = subject_.program().globals[operand.index].is_external;
      base = is_external ? unknown(subject_.program().pointer_bits) : new_object();
    }
    return value = terms_.apply(Fn::add, base, constant(operand.low, base.width));
  }

  void merge(Knowledge& into, const Knowledge& from) {
    if (is_never(into.is_reached)) {
      into = from;
      return;
    }
    for (const auto& [place, value] : from.memory) into.memory.try_emplace(place);
    for (auto& [place, value] : into.memory) {
      const auto other = from.memory.find(place);
      value =
          choose(from.is_reached, other == from.memory.end() ? unknown(place.width) : other->second,
                 value.width == 0 ? unknown(place.width) : value);
    }
    into.is_reached = terms_.either(into.is_reached, from.is_reached);
  }

  // An unset value takes no part: it belongs to no way in yet.
  Value choose(const Value& test, const Value& if_true, const Value& otherwise) {
    return otherwise.width == if_true.width ? terms_.select(test, if_true, otherwise) : if_true;
  }

  void walk_block(std::uint32_t index, Knowledge now, const Flow& flow,
                  std::vector<Knowledge>& entering) {
    if (is_never(now.is_reached)) return;
    const ir::Block& block = function_.blocks[index];
    if (flow.is_loop_head[index]) now.memory.clear();
    const Value is_entered = now.is_reached;
    shared_.instructions += block.instructions.size();
    for (const ir::Instruction& instruction : block.instructions) perform(instruction, now);

    const ir::Instruction& end = block.instructions.back();
    const std::size_t normal_edges = end.op == ir::Op::branch ? 2 : end.op == ir::Op::jump ? 1 : 0;
    const Value is_left = now.is_reached;
    Value throws = constant(0, 1);
    std::vector<Value> guards(block.edges.size());
    for (std::size_t at = normal_edges; at < guards.size(); ++at) {
      const Value takes = unknown(1);
      guards[at] = terms_.both(is_entered, terms_.both(takes, terms_.negation(throws)));
      throws = terms_.either(throws, takes);
    }
    if (normal_edges == 1) guards[0] = terms_.both(is_left, terms_.negation(throws));
    if (normal_edges == 2) {
      const Value test = read(end.operands.front());
      guards[0] = terms_.both(is_left, test);
      guards[1] = terms_.both(is_left, terms_.negation(test));
    }
    for (std::size_t at = 0; at < guards.size(); ++at) {
      const ir::Edge& edge = block.edges[at];
      if (flow.position[edge.block] <= flow.position[index] || is_never(guards[at])) continue;
      if (at >= normal_edges) now.memory.clear();
      now.is_reached = guards[at];
      merge(entering[edge.block], now);
      // At the head of a loop, phi nodes stay unset and so stand for any value.
      if (flow.is_loop_head[edge.block]) continue;
      for (const ir::Move& move : edge.moves) {
        operands_[move.to] = choose(guards[at], read(move.from), operands_[move.to]);
      }
    }
  }

  KnownPlace place_of(const ir::Instruction& access) {
    const Value address = read(access.operands.front());
    const Terms::Sum sum = terms_.split(terms_.term_of(address));
    return {sum.base, (sum.offset * 8 + access.number) & all_ones(address.width + 3),
            subject_.type(access.type).stored_bits(access.is_bit_field)};
  }

  void store(const ir::Instruction& instruction, Knowledge& now) {
    const KnownPlace place = place_of(instruction);
    const Bits mask = all_ones(subject_.program().pointer_bits + 3);
    std::erase_if(now.memory, [&](const auto& entry) {
      const KnownPlace& other = entry.first;
      if (other.base != place.base) {
        return !shared_.objects.contains(other.base) || !shared_.objects.contains(place.base);
      }
      return ((other.bit_offset - place.bit_offset) & mask) < place.width ||
             ((place.bit_offset - other.bit_offset) & mask) < other.width;
    });
    now.memory[place] = terms_.resize(read(instruction.operands[1]), place.width,
                                      subject_.type(instruction.type).is_signed);
  }

  void perform(const ir::Instruction& instruction, Knowledge& now) {
    if (is_arithmetic(instruction.op)) return calculate(instruction);
    switch (instruction.op) {
      case ir::Op::load: {
        if (instruction.is_volatile) return;
        const KnownPlace place = place_of(instruction);
        Value& known = now.memory[place];
        if (known.width == 0) known = unknown(place.width);
        operands_[instruction.result] = terms_.resize(known, width_of(instruction.result),
                                                      subject_.type(instruction.type).is_signed);
        return;
      }
      case ir::Op::store:
        return store(instruction, now);
      case ir::Op::copy:
      case ir::Op::clear:
      case ir::Op::barrier:
      case ir::Op::next_argument:
      case ir::Op::unsupported:
        return now.memory.clear();
      case ir::Op::call:
        return call(instruction, now);
      case ir::Op::probe:
        return probe(instruction, now.is_reached);
      case ir::Op::exit:
        if (index_ == subject_.entry())
          allow(Objectives::exit_fact(instruction.number), now.is_reached);
        return;
      case ir::Op::leave:
        return leave(instruction, now);
      default:
        return;
    }
  }

  void leave(const ir::Instruction& instruction, const Knowledge& now) {
    const unsigned width = subject_.type(subject_.type(function_.type).target.type).bits;
    if (width != 0) {
      const bool is_given =
          !instruction.operands.empty() && width_of(instruction.operands[0]) == width;
      result_ = choose(now.is_reached, is_given ? read(instruction.operands[0]) : unknown(width),
                       result_);
    }
    merge(leaving_, now);
  }

  void calculate(const ir::Instruction& instruction) {
    const ir::Type& from = subject_.type(function_.operands[instruction.operands.front()].type);
    const ir::Type& to = subject_.type(function_.operands[instruction.result].type);
    const bool is_floating = from.kind == ir::Type::Kind::floating;
    const bool rounds =
        is_floating && instruction.op >= ir::Op::add && instruction.op <= ir::Op::divide;
    const bool is_loose = (is_floating || to.kind == ir::Type::Kind::floating) &&
                          !subject_.program().exact_comparisons;
    if (rounds || is_loose || !from.is_scalar() || !to.is_scalar()) return;
    std::array<Value, 3> operands;
    for (std::size_t at = 0; at < instruction.operands.size(); ++at) {
      const std::uint32_t operand = instruction.operands[at];
      if (!subject_.type(function_.operands[operand].type).is_scalar()) return;
      operands.at(at) = read(operand);
    }
    const Computed computed = compute(terms_, instruction, from, to, operands);
    // What is undefined may give anything.
    operands_[instruction.result] =
        computed.is_defined.term == 0 && computed.is_defined.is_true()
            ? computed.value
            : terms_.select(computed.is_defined, computed.value, unknown(computed.value.width));
  }

  void allow(Fact fact, const Value& when) {
    Value& possible = prover_.others_.try_emplace(fact, constant(0, 1)).first->second;
    possible = terms_.either(possible, when);
  }

  void probe(const ir::Instruction& instruction, const Value& is_reached) {
    if (prover_.objectives_.tracked(instruction.number) == nullptr) return;
    const auto decision = static_cast<std::uint32_t>(instruction.number);
    Evaluation& evaluation = evaluations_[decision];
    evaluation.resize(subject_.unit().decisions[decision].diagram.size(),
                      {constant(0, 1), constant(0, 1)});
    const Value test = read(instruction.operands.front());
    auto& [if_false, if_true] = evaluation[instruction.detail];
    if_false = terms_.either(if_false, terms_.both(is_reached, terms_.negation(test)));
    if_true = terms_.either(if_true, terms_.both(is_reached, test));

    const auto* found = prover_.objectives_.boundary(instruction);
    if (found == nullptr) return;
    const Boundary& boundary = found->boundary;
    Fact fact = found->first_fact;
    for (const Value& holds : boundary_tests(terms_, subject_.type(boundary.type), boundary,
                                             prover_.objectives_.scope().tolerance,
                                             read(boundary.a), read(boundary.b))) {
      allow(fact++, terms_.both(is_reached, holds));
    }
  }

  void walk_alone(std::uint32_t function) {
    if (std::find(shared_.alone.begin(), shared_.alone.end(), function) == shared_.alone.end()) {
      shared_.alone.push_back(function);
    }
  }

  void call(const ir::Instruction& instruction, Knowledge& now) {
    const ir::Operand& callee = function_.operands[instruction.operands.front()];
    const ir::Function* known =
        callee.kind == ir::Operand::Kind::function ? &subject_.function(callee.index) : nullptr;
    const bool has_body = known != nullptr && !known->blocks.empty();
    const bool is_scalar = subject_.type(subject_.type(instruction.type).target.type).is_scalar();
    const bool has_result = instruction.result != ir::kNone;
    if (has_body && !known->is_replaceable && depth_ < kDeepestInlining &&
        shared_.instructions < kMostInlinedInstructions) {
      std::vector<Value> arguments;
      for (std::size_t at = 1; at < instruction.operands.size(); ++at) {
        arguments.push_back(read(instruction.operands[at]));
      }
      const Value result = Walk(prover_, shared_, callee.index, depth_ + 1).run(now, arguments);
      if (has_result && is_scalar && result.width == width_of(instruction.result)) {
        operands_[instruction.result] = result;
      }
    } else {
      if (has_body) walk_alone(callee.index);
      for (const std::uint32_t function : subject_.address_taken()) walk_alone(function);
      if (known == nullptr || known->writes_memory) now.memory.clear();
    }
    if (has_result && !is_scalar) now.memory.clear();
  }

  Prover& prover_;
  const Subject& subject_;
  Terms& terms_;
  Shared& shared_;
  std::uint32_t index_;
  const ir::Function& function_;
  unsigned depth_;
  std::vector<Value> operands_;  // one that nothing has set stands for any value
  std::map<std::uint32_t, Evaluation> evaluations_;
  Knowledge leaving_;
  Value result_;
};

Prover::Prover(const Subject& subject, const Objectives& objectives)
    : subject_(subject), objectives_(objectives) {
  Walk::Shared shared;
  shared.alone = {subject.entry()};
  // Only callees with objectives need a walk of their own.
  for (std::size_t next = 0; next < (objectives.scope().callees ? shared.alone.size() : 1);
       ++next) {
    Knowledge start{constant(1, 1), {}};
    Walk(*this, shared, shared.alone[next], 0).run(start, {});
  }
}

Value Prover::possibility(Fact fact) {
  if (!objectives_.is_vector(fact)) {
    const auto found = others_.find(fact);
    return found == others_.end() ? constant(fact == Objectives::kEntryFact ? 1 : 0, 1)
                                  : found->second;
  }
  Value possible = constant(0, 1);
  for (const auto& [decision, tracked] : objectives_.decisions()) {
    if (!Facts{tracked.first_fact, tracked.paths.count()}.contains(fact)) continue;
    const std::string values = tracked.paths.path(fact - tracked.first_fact).values;
    for (const Evaluation& evaluation : evaluations_[decision]) {
      Value all = constant(1, 1);
      for (std::size_t condition = 0; condition < values.size(); ++condition) {
        if (values[condition] == '-') continue;
        all = terms_.both(all, evaluation[condition].at(values[condition] == 'T' ? 1 : 0));
      }
      possible = terms_.either(possible, all);
    }
  }
  return possible;
}

Answer Prover::ask(Fact fact, bool may_take_long, Deadline deadline) {
  const Value possible = possibility(fact);
  if (possible.term == 0) return possible.is_true() ? Answer::possible : Answer::impossible;
  return solver_.solve(evaluator_.circuit_of({possible.term}), may_take_long, deadline).answer;
}

}  // namespace mcdc::generate
