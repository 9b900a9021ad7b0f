#include "generate/state/inputs.h"

#include <algorithm>

#include "generate/state/path.h"
#include "generate/terms/arithmetic.h"

namespace mcdc::generate {
namespace {

// A target may grow to this, unless the user gives its size: enough for a 64 KiB window and more.
constexpr std::uint64_t kRoomyTarget = std::uint64_t{1} << 18;
constexpr std::uint64_t kTargetOnSmallMachine = 128;
constexpr std::uint64_t kObjectAlignment = 16;
// Each global that a pointer may point into widens every query about that pointer.
constexpr std::size_t kMostAliasedGlobals = 4;

}  // namespace

Inputs::Inputs(const Subject& subject, const Restrictions& restrictions, Terms& terms)
    : subject_(subject),
      restrictions_(restrictions),
      terms_(terms),
      target_bytes_(subject.program().pointer_bits > 16 ? kRoomyTarget : kTargetOnSmallMachine),
      objects_(1) {
  const auto add = [&](Object::Kind kind, const std::string& name, const ir::Spelled& type,
                       std::uint32_t index, std::uint64_t bytes) {
    add_object({.kind = kind, .name = name, .element = type, .index = index, .bytes = bytes});
  };
  const ir::Program& program = subject.program();
  // Small numbers are no addresses.
  objects_.front().base = target_bytes_;
  for (std::uint32_t index = 0; index < program.functions.size(); ++index) {
    const ir::Function& each = program.functions[index];
    add(Object::Kind::function, each.name, {each.type, ""}, index, 0);
  }
  first_global_ = static_cast<ObjectId>(objects_.size());
  for (std::uint32_t index = 0; index < program.globals.size(); ++index) {
    const ir::Global& each = program.globals[index];
    add(Object::Kind::global, each.name, {each.type, ""}, index, each.bytes);
  }
  first_parameter_ = static_cast<ObjectId>(objects_.size());
  const std::vector<ir::Parameter>& parameters = subject.function(subject.entry()).parameters;
  for (std::uint32_t index = 0; index < parameters.size(); ++index) {
    const ir::Parameter& each = parameters[index];
    add(Object::Kind::parameter, each.name, each.declared, index,
        subject.type(each.declared.type).bytes);
  }
}

ObjectId Inputs::add_object(Object object) {
  // The gap keeps the end of one object apart from the start of the next.
  const std::uint64_t end = objects_.back().base + objects_.back().bytes;
  object.base = (end / kObjectAlignment + 1) * kObjectAlignment;
  if (object.is_array() && object.base + object.bytes >= stack_base()) {
    throw Stop{Stop::Kind::limit, "more objects than the target has addresses for"};
  }
  objects_.push_back(std::move(object));
  return static_cast<ObjectId>(objects_.size() - 1);
}

Bits Inputs::value_of(VariableId id, const Assignment& assignment) const {
  const auto found = assignment.find(id);
  return found == assignment.end() ? variables_[id].usual : found->second;
}

ObjectId Inputs::stub_result(ObjectId stub, std::uint32_t call) {
  ObjectId& id = stub_objects_[{stub, call, ir::kNone}];
  if (id != 0) return id;
  const ir::Spelled& result = subject_.type(objects_[stub].element.type).target;
  return id = add_object({.kind = Object::Kind::stub_result,
                          .name = objects_[stub].name + "()",
                          .element = result,
                          .parent = stub,
                          .call = call,
                          .bytes = subject_.type(result.type).bytes});
}

ObjectId Inputs::stub_output(ObjectId stub, std::uint32_t call, std::uint32_t argument,
                             const ir::Type& pointer) {
  ObjectId& id = stub_objects_[{stub, call, argument}];
  if (id != 0) return id;
  return id = add_object({.kind = Object::Kind::stub_output,
                          .name = objects_[stub].name + "_output",
                          .element = pointer.target,
                          .index = argument,
                          .parent = stub,
                          .call = call,
                          .bytes = target_bytes_});
}

ObjectId Inputs::add_target(const Variable& pointer) {
  const ir::Spelled& element = type_of(pointer).target;
  const ir::Type& type = subject_.type(element.type);
  if (type.kind == ir::Type::Kind::function) {
    ObjectId& id = callbacks_[element.type];
    if (id != 0) return id;
    return id = add_object(
               {.kind = Object::Kind::callback, .name = pointer.name, .element = element});
  }
  const std::uint64_t stride = stride_of(type_of(pointer));
  const std::optional<std::uint64_t> count = restrictions_.count_of(pointer.name);
  const std::uint64_t roomy = std::max<std::uint64_t>(1, target_bytes_ / stride);
  return add_object({.kind = Object::Kind::target,
                     .name = pointer.name,
                     .element = element,
                     .parent = pointer.object,
                     .bytes = stride * count.value_or(roomy),
                     .is_sized = count.has_value()});
}

VariableId Inputs::variable_at(ObjectId object, View holder, const Part& part) {
  const ScalarPlace key{object, part.bit_offset, part.type, holder.type};
  if (const auto found = places_.find(key); found != places_.end()) return found->second;

  const Object& owner = objects_[object];
  Variable variable{object, holder, part, owner.name, subject_.type(part.type).bits, 0, {}, 0};
  if (owner.is_array()) {
    const std::uint64_t stride = std::max<std::uint64_t>(1, subject_.type(holder.type).bytes);
    variable.name += '[' + std::to_string(holder.offset / stride) + ']';
  }
  variable.name += part.path;
  if (holder.type == owner.element.type) {
    variable.interval = restrictions_.interval_of(variable.name);
  }
  if (type_of(variable).kind == ir::Type::Kind::pointer) variable.target = add_target(variable);
  variable.usual = usual_value(variable);
  variables_.push_back(std::move(variable));
  return places_[key] = static_cast<VariableId>(variables_.size() - 1);
}

Bits Inputs::initial_bits(std::uint32_t global, const Part& scalar) {
  const ir::Program& program = subject_.program();
  // A pool of zeros may be too large for an image.
  if (program.globals[global].initial.empty()) return 0;
  return read_cells(terms_, image(global), span_of(program, scalar), program.big_endian).bits;
}

Bits Inputs::usual_value(const Variable& variable) {
  const ir::Type& type = type_of(variable);
  if (variable.target != 0) {
    const Object& target = objects_[variable.target];
    if (variable.interval) return variable.interval->low == 0 ? 0 : target.base;
    // A list or a tree has to end somewhere.
    for (ObjectId outer = target.parent; outer != 0; outer = objects_[outer].parent) {
      const bool repeats = objects_[outer].element.type == target.element.type;
      if (repeats && subject_.type(target.element.type).has_members() && !type.is_reference)
        return 0;
    }
    return target.base;
  }
  Value usual = constant(0, variable.width);
  const Object& owner = objects_[variable.object];
  const bool has_zero = std::any_of(type.enumerators.begin(), type.enumerators.end(),
                                    [](const ir::Enumerator& each) { return each.value == 0; });
  if (owner.kind == Object::Kind::global) {
    usual = constant(initial_bits(owner.index, variable.part), variable.width);
  } else if (!type.enumerators.empty() && !has_zero) {
    usual = constant(static_cast<Bits>(type.enumerators.front().value), variable.width);
  }
  if (!variable.interval) return usual.bits;
  const Value low = constant(variable.interval->low, variable.width);
  const Value high = constant(variable.interval->high, variable.width);
  if (is_less(terms_, type, usual, low).is_true()) return low.bits;
  return is_less(terms_, type, usual, high).is_true() ? usual.bits : high.bits;
}

const std::vector<ObjectId>& Inputs::globals_holding(const ir::Type& pointer) {
  const auto [entry, is_new] = globals_holding_.try_emplace(&pointer);
  std::vector<ObjectId>& found = entry->second;
  if (!is_new) return found;
  for (const ir::Operand& operand : subject_.function(subject_.entry()).operands) {
    if (operand.kind != ir::Operand::Kind::global || found.size() == kMostAliasedGlobals) continue;
    const ir::Global& candidate = subject_.program().globals[operand.index];
    const ir::Type& type = subject_.type(candidate.type);
    const std::uint32_t element =
        type.kind == ir::Type::Kind::array ? type.target.type : candidate.type;
    const ObjectId id = global(operand.index);
    if (!candidate.is_hidden && (!candidate.is_const || pointer.target_is_const) &&
        subject_.are_alike(element, pointer.target.type) &&
        std::find(found.begin(), found.end(), id) == found.end()) {
      found.push_back(id);
    }
  }
  return found;
}

ObjectId Inputs::object_at(Bits address) const {
  const auto after = std::partition_point(objects_.begin(), objects_.end(),
                                          [&](const Object& each) { return each.base <= address; });
  if (after == objects_.begin() || address > (after - 1)->base + (after - 1)->bytes) return 0;
  return static_cast<ObjectId>(after - objects_.begin() - 1);
}

Value Inputs::address_of(ObjectId id, std::uint64_t offset) const {
  Value address = constant(objects_[id].base + offset, subject_.program().pointer_bits);
  address.object = id;
  return address;
}

Value Inputs::value_of(const ir::Operand& operand) const {
  switch (operand.kind) {
    case ir::Operand::Kind::constant:
      return constant(Bits{operand.high} << 64 | operand.low, subject_.type(operand.type).bits);
    case ir::Operand::Kind::global:
      return address_of(global(operand.index), operand.low);
    case ir::Operand::Kind::function:
      return address_of(function(operand.index));
    default:
      return {};
  }
}

const Cells& Inputs::image(std::uint32_t global) {
  const ir::Global& described = subject_.program().globals[global];
  check_cell_count(described.bytes);
  const auto [entry, is_new] = images_.try_emplace(global);
  Cells& cells = entry->second;
  if (!is_new) return cells;
  cells.assign(described.bytes, Cell{.is_set = true});
  for (const ir::Piece& piece : described.initial) {
    const Span span =
        span_of(subject_.program(), {piece.value.type, piece.bit_offset, "", piece.is_bit_field});
    if (span.end_byte() > cells.size()) continue;
    write_cells(terms_, cells, piece.bit_offset,
                terms_.resize(value_of(piece.value), span.width, false),
                subject_.program().big_endian);
  }
  return cells;
}

}  // namespace mcdc::generate
