#include "generate/machine/machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "generate/library/library.h"
#include "generate/machine/argument_lists.h"
#include "generate/machine/stub_call.h"
#include "generate/terms/arithmetic.h"

namespace mcdc::generate {
namespace {

// A longer run is taken for an endless one. The loop bound raises this.
constexpr std::uint64_t kLeastInstructionLimit = 400'000;
constexpr std::uint64_t kInstructionsPerLoopPass = 6000;
// For a loop with a fixed count; see make_room_for.
constexpr std::uint64_t kLongestRun = 20'000'000;
// Each call of the source is a call here too, on our own stack.
constexpr unsigned kDeepestCall = 100;
constexpr std::uint64_t kEffortPerInstruction = 8;
constexpr std::uint64_t kEffortPerRun = 2000;

const HiddenState& hidden_state_after(const RunPtr& run) {
  static const HiddenState untouched;
  return run && run->hidden_after ? *run->hidden_after : untouched;
}

}  // namespace

class Machine::Execution {
 public:
  Execution(Machine& machine, Run& run, bool is_symbolic, std::uint64_t instruction_limit)
      : machine_(machine),
        subject_(machine.subject_),
        objectives_(machine.objectives_),
        inputs_(machine.inputs_),
        terms_(machine.terms_),
        run_(run),
        path_(terms_, machine.loop_bound_, is_symbolic),
        memory_(subject_, inputs_, terms_, path_, run.assignment, hidden_state_after(run.before)),
        instruction_limit_(instruction_limit) {}

  void call_entry() {
    path_.site = {subject_.first_block(subject_.entry()), 0};
    try {
      facts_.insert(Objectives::kEntryFact);
      enter(subject_.entry(), entry_arguments(), {});
    } catch (Stop& stop) {
      run_.stop = std::move(stop);
    } catch (const LeftByStub&) {
      run_.leaves_by_stub = true;
    }
    record();
  }

 private:
  struct LeftByStub {};

  struct Frame {
    const ir::Function& function;
    BlockId first_block = 0;
    std::vector<Value> operands;
    std::span<const Value> unnamed_arguments{};
    std::map<std::uint64_t, std::uint64_t> paths{};  // by decision: the path number so far
  };

  void record() {
    if (run_.before) facts_.insert(run_.before->facts.begin(), run_.before->facts.end());
    run_.facts.assign(facts_.begin(), facts_.end());
    for (auto& [block, count] : run_.visits)
      count = std::exchange(machine_.visit_counts_[block], 0);
    run_.is_followed = path_.is_symbolic();
    run_.steps = path_.take_steps();
    run_.approximation = path_.approximation();
    run_.last_site = path_.site;
    run_.reads = memory_.reads();
    run_.footprints = memory_.footprints();
    run_.uses_hidden_state = run_.before || memory_.uses_hidden_state();
    if (run_.uses_hidden_state) run_.hidden_after = memory_.hidden_state();
  }

  std::vector<Value> entry_arguments() {
    std::vector<Value> arguments;
    for (const ir::Parameter& parameter : subject_.function(subject_.entry()).parameters) {
      const auto index = static_cast<std::uint32_t>(arguments.size());
      const Value address = inputs_.address_of(inputs_.parameter(index));
      const std::uint32_t type = parameter.declared.type;
      arguments.push_back(subject_.type(type).is_scalar() ? memory_.load(address, type) : address);
    }
    return arguments;
  }

  const ir::Type& type_of(const Frame& frame, std::uint32_t operand) const {
    return subject_.type(frame.function.operands[operand].type);
  }

  Value read(const Frame& frame, std::uint32_t operand) const {
    Value value = frame.operands[operand];
    if (value.width == 0) throw Stop{Stop::Kind::undefined, "a use of an uninitialised variable"};
    if (!path_.is_symbolic()) value.term = 0;
    return value;
  }

  void store_scalar(const Value& address, const Value& value, const ir::Type& type,
                    std::uint64_t bit_offset = 0, bool is_bit_field = false) {
    memory_.store(address, terms_.resize(value, type.stored_bits(is_bit_field), type.is_signed),
                  bit_offset);
  }

  Frame make_frame(std::uint32_t index, const std::vector<Value>& arguments) {
    const ir::Function& function = subject_.function(index);
    Frame frame{function, subject_.first_block(index), machine_.initial_operands(index)};
    frame.unnamed_arguments =
        std::span(arguments).subspan(std::min(arguments.size(), function.parameters.size()));
    for (std::size_t at = 0; !function.locals.empty() && at < frame.operands.size(); ++at) {
      if (function.operands[at].kind != ir::Operand::Kind::local) continue;
      const std::uint32_t type = function.locals[function.operands[at].index];
      frame.operands[at] = memory_.add_local(type, subject_.type(type).bytes);
    }
    for (std::size_t at = 0; at < std::min(arguments.size(), function.parameters.size()); ++at) {
      const ir::Parameter& parameter = function.parameters[at];
      const ir::Type& type = subject_.type(parameter.declared.type);
      Value& operand = frame.operands[parameter.operand];
      if (function.operands[parameter.operand].kind == ir::Operand::Kind::computed) {
        if (type.is_scalar()) operand = terms_.resize(arguments[at], type.bits, type.is_signed);
      } else if (type.is_scalar()) {
        store_scalar(operand, arguments[at], type);
      } else if (depth_ == 0) {
        operand = arguments[at];  // so that only the members that it reads become inputs
      } else {
        memory_.copy(operand, arguments[at], type.bytes);
      }
    }
    return frame;
  }

  // Gives a scalar result. Any other goes to `destination`, if that is set.
  Value enter(std::uint32_t function, const std::vector<Value>& arguments,
              const Value& destination) {
    if (depth_ == kDeepestCall) {
      throw Stop{Stop::Kind::limit, fmt::format("calls more than {} deep", kDeepestCall)};
    }
    const std::size_t outer_locals = memory_.local_count();
    Frame frame = make_frame(function, arguments);
    ++depth_;
    const ir::Instruction& leave = run_blocks(frame);
    --depth_;
    Value result;
    if (!leave.operands.empty()) {
      const ir::Type& type = subject_.type(subject_.type(frame.function.type).target.type);
      result = frame.operands[leave.operands.front()];
      if (type.is_scalar() && depth_ == 0) result = read(frame, leave.operands.front());
      if (destination.width != 0) memory_.copy(destination, result, type.bytes);
    }
    memory_.end_locals_from(outer_locals);
    return result;
  }

  const ir::Instruction& run_blocks(Frame& frame) {
    for (std::uint32_t index = 0;;) {
      const ir::Block& block = frame.function.blocks[index];
      const BlockId id = frame.first_block + index;
      if (machine_.visit_counts_[id]++ == 0) run_.visits.push_back({id, 0});
      run_.instructions += block.instructions.size();
      if (run_.instructions > instruction_limit_) {
        throw Stop{Stop::Kind::limit, "a loop that does not end within the bound"};
      }
      const auto last = static_cast<std::uint32_t>(block.instructions.size() - 1);
      for (std::uint32_t at = 0; at < last; ++at) {
        path_.site = {id, at};
        perform(frame, block.instructions[at]);
      }
      path_.site = {id, last};
      const ir::Instruction& end = block.instructions.back();
      if (end.op == ir::Op::leave) return end;
      if (end.op == ir::Op::unreachable) throw Stop{Stop::Kind::undefined, "unreachable code"};
      const bool takes_first =
          end.op == ir::Op::jump ||
          path_.branch(read(frame, end.operands.front()), frame.first_block + block.edges[0].block,
                       frame.first_block + block.edges[1].block);
      index = follow(frame, block.edges[takes_first ? 0 : 1]);
    }
  }

  std::uint32_t follow(Frame& frame, const ir::Edge& edge) {
    moved_.clear();
    for (const ir::Move& move : edge.moves) moved_.push_back(frame.operands[move.from]);
    for (std::size_t at = 0; at < moved_.size(); ++at)
      frame.operands[edge.moves[at].to] = moved_[at];
    return edge.block;
  }

  void perform(Frame& frame, const ir::Instruction& instruction) {
    if (is_arithmetic(instruction.op)) return calculate(frame, instruction);
    const auto operand = [&](std::size_t at) { return read(frame, instruction.operands[at]); };
    switch (instruction.op) {
      case ir::Op::view:
        return memory_.view(operand(0), instruction.type, instruction.number);
      case ir::Op::check_index:
        return path_.require(terms_.at_most(operand(0), instruction.number - 1),
                             "an index outside its array");
      case ir::Op::load: {
        if (instruction.is_volatile)
          path_.approximate("a `volatile` keeps its value during a test");
        const ir::Type& type = type_of(frame, instruction.result);
        frame.operands[instruction.result] =
            terms_.resize(memory_.load(operand(0), instruction.type, instruction.number,
                                       instruction.is_bit_field),
                          type.bits, type.is_signed);
        return;
      }
      case ir::Op::store:
        return store_scalar(operand(0), operand(1), subject_.type(instruction.type),
                            instruction.number, instruction.is_bit_field);
      case ir::Op::copy:
        return memory_.copy(operand(0), operand(1), instruction.number);
      case ir::Op::clear:
        return memory_.fill(operand(0), constant(0, 8), instruction.number);
      case ir::Op::call:
        return call(frame, instruction);
      case ir::Op::next_argument:
        frame.operands[instruction.result] =
            argument_lists_.take(operand(0), type_of(frame, instruction.result).bits);
        return;
      case ir::Op::probe:
        return probe(frame, instruction);
      case ir::Op::exit:
        if (&frame.function == &subject_.function(subject_.entry())) {
          facts_.insert(Objectives::exit_fact(instruction.number));
        }
        return;
      case ir::Op::barrier:
        return path_.approximate(kUndisturbedMemory);
      default:
        throw Stop{Stop::Kind::unsupported, instruction.construct};
    }
  }

  void calculate(Frame& frame, const ir::Instruction& instruction) {
    const ir::Op op = instruction.op;
    std::array<Value, 3> operands;
    for (std::size_t at = 0; at < instruction.operands.size(); ++at) {
      operands.at(at) = read(frame, instruction.operands[at]);
    }
    const ir::Type& from = type_of(frame, instruction.operands.front());
    const ir::Type& to = type_of(frame, instruction.result);
    const Computed computed = compute(terms_, instruction, from, to, operands);
    path_.require(computed.is_defined, computed.fault);
    if (op == ir::Op::offset) {
      memory_.check_offset(operands[0], computed.value);
    } else if (from.kind == ir::Type::Kind::pointer) {
      if (op == ir::Op::difference || op == ir::Op::less || op == ir::Op::less_equal) {
        memory_.check_same_object(operands[0], operands[1]);
      } else if (op == ir::Op::equal || op == ir::Op::not_equal) {
        memory_.note_comparison(operands[0], operands[1]);
      } else if (to.kind != from.kind) {
        path_.approximate(kMadeUpAddresses);
      }
    } else if (to.kind == ir::Type::Kind::floating && !subject_.program().exact_floating) {
      path_.approximate("the compiler may round floating-point operations otherwise");
    }
    frame.operands[instruction.result] = computed.value;
  }

  void probe(Frame& frame, const ir::Instruction& instruction) {
    const Objectives::Tracked* tracked = objectives_.tracked(instruction.number);
    if (tracked == nullptr) return;
    if (const auto* found = objectives_.boundary(instruction)) {
      const Boundary& boundary = found->boundary;
      Fact fact = found->first_fact;
      for (const Value& test : boundary_tests(terms_, subject_.type(boundary.type), boundary,
                                              objectives_.scope().tolerance,
                                              read(frame, boundary.a), read(frame, boundary.b))) {
        if (test.is_true()) {
          facts_.insert(fact);
        } else {
          path_.wish(test, fact);
        }
        ++fact;
      }
    }
    const std::uint32_t condition = instruction.detail;
    const Successors& next = subject_.unit().decisions[instruction.number].diagram[condition];
    const Value test = read(frame, instruction.operands.front());
    const bool value = test.is_true();
    std::uint64_t& number = frame.paths[instruction.number];
    if (condition == 0) number = tracked->first_fact;
    path_.probe(test, {number + tracked->paths.increment(condition, !value),
                       tracked->paths.paths_from(next.on(!value))});
    number += tracked->paths.increment(condition, value);
    if (is_result(next.on(value))) facts_.insert(number);
  }

  void call(Frame& frame, const ir::Instruction& instruction) {
    path_.seal();
    const ObjectId callee = memory_.function_at(read(frame, instruction.operands.front()));
    std::vector<Value> arguments;
    for (std::size_t at = 1; at < instruction.operands.size(); ++at) {
      arguments.push_back(read(frame, instruction.operands[at]));
    }
    if (argument_lists_.handle(inputs_.object(callee).name, arguments, frame.unnamed_arguments))
      return;
    const bool has_result = instruction.result != ir::kNone;
    const bool is_scalar = subject_.type(subject_.type(instruction.type).target.type).is_scalar();
    const Value destination = has_result && !is_scalar ? read(frame, instruction.result) : Value{};
    const Value result = dispatch(callee, arguments, has_result, destination);
    if (has_result && is_scalar) {
      frame.operands[instruction.result] =
          result.width == 0 ? result
                            : terms_.resize(result, type_of(frame, instruction.result).bits, true);
    }
  }

  Value dispatch(ObjectId callee, const std::vector<Value>& arguments, bool has_result,
                 const Value& destination) {
    const Object& object = inputs_.object(callee);
    const auto call_stub = [&] {
      return perform_stub_call(
          {callee, run_.stub_calls[callee]++, arguments, has_result, destination}, subject_,
          inputs_, path_, memory_);
    };
    if (object.kind == Object::Kind::callback) return call_stub();
    const ir::Function& function = subject_.function(object.index);
    if (function.is_replaceable) path_.approximate("another file may replace a weak function");
    if (!function.blocks.empty()) return enter(object.index, arguments, destination);
    if (const std::optional<Value> result =
            call_library(function, {subject_.program(), terms_, path_, memory_, arguments})) {
      return *result;
    }
    if (!can_stub(function)) {
      throw Stop{Stop::Kind::unsupported, fmt::format("a call of `{}`", function.name)};
    }
    const Value result = call_stub();
    if (function.never_returns) throw LeftByStub{};
    return result;
  }

  Machine& machine_;
  const Subject& subject_;
  const Objectives& objectives_;
  Inputs& inputs_;
  Terms& terms_;
  Run& run_;
  Path path_;
  Memory memory_;
  std::uint64_t instruction_limit_;
  std::set<Fact> facts_;
  std::vector<Value> moved_;
  ArgumentLists argument_lists_{memory_, subject_.program().pointer_bits};
  unsigned depth_ = 0;
};

Machine::Machine(const Subject& subject, const Objectives& objectives, Inputs& inputs, Terms& terms,
                 unsigned loop_bound)
    : subject_(subject),
      objectives_(objectives),
      inputs_(inputs),
      terms_(terms),
      loop_bound_(loop_bound),
      instruction_limit_(std::max(kLeastInstructionLimit, kInstructionsPerLoopPass * loop_bound)),
      initial_operands_(subject.program().functions.size()),
      visit_counts_(subject.block_count()) {}

const std::vector<Value>& Machine::initial_operands(std::uint32_t function) {
  std::vector<Value>& values = initial_operands_[function];
  if (values.empty()) {
    for (const ir::Operand& operand : subject_.function(function).operands) {
      values.push_back(inputs_.value_of(operand));
    }
  }
  return values;
}

RunPtr Machine::execute(Assignment assignment, const RunPtr& before, bool is_symbolic,
                        std::uint64_t most_instructions) {
  const auto run = std::make_shared<Run>();
  run->assignment = std::move(assignment);
  run->before = before;
  Execution(*this, *run, is_symbolic, std::min(most_instructions, instruction_limit_)).call_entry();
  effort_ += kEffortPerRun + kEffortPerInstruction * (run->instructions + 8 * run->reads.size());
  return run;
}

bool Machine::make_room_for(const Run& cut_short) {
  const std::uint64_t usual =
      std::exchange(instruction_limit_, std::max(instruction_limit_, kLongestRun));
  const RunPtr longer = run_concretely(cut_short.assignment, cut_short.before, instruction_limit_);
  const bool ends = longer->instructions <= instruction_limit_;
  instruction_limit_ = ends ? std::max(usual, 2 * longer->instructions) : usual;
  return instruction_limit_ > usual;
}

RunPtr Machine::run(Assignment assignment, const RunPtr& before) {
  return execute(std::move(assignment), before, true, instruction_limit_);
}

RunPtr Machine::run_concretely(Assignment assignment, const RunPtr& before,
                               std::uint64_t most_instructions) {
  return execute(std::move(assignment), before, false, most_instructions);
}

}  // namespace mcdc::generate
