#include "export/builder.h"

#include "export/spelling.h"

namespace mcdc::exporter {
namespace {

using ir::Op;

bool is_bit_field(tree reference) {
  return TREE_CODE(reference) == BIT_FIELD_REF ||
         (TREE_CODE(reference) == COMPONENT_REF && DECL_BIT_FIELD(TREE_OPERAND(reference, 1)));
}

bool is_register(tree node) {
  return TREE_CODE(node) == SSA_NAME || (CONSTANT_CLASS_P(node) && TREE_CODE(node) != STRING_CST);
}

bool holds_volatile(tree type) {
  type = strip_array_types(type);
  if (TYPE_VOLATILE(type) || !RECORD_OR_UNION_TYPE_P(type)) return TYPE_VOLATILE(type);
  for (tree field = TYPE_FIELDS(type); field != NULL_TREE; field = DECL_CHAIN(field)) {
    if (TREE_CODE(field) == FIELD_DECL && holds_volatile(TREE_TYPE(field))) return true;
  }
  return false;
}

// 0 if the array may be longer than its type says.
std::uint64_t element_count(tree reference) {
  tree last = array_ref_up_bound(reference);
  if (!tree_fits_shwi_p(last)) return 0;
  const std::uint64_t count = tree_to_shwi(last) + 1;
  return count == 1 && array_ref_flexible_size_p(reference) ? 0 : count;
}

}  // namespace

void Builder::locate(location_t location) {
  const int line = expand_location(location).line;
  if (line != 0) line_ = line;
}

bool Builder::is_scalar(tree type) {
  const std::uint32_t index = tables_.type(type);
  return tables_.program().types[index].is_scalar();
}

ir::Instruction& Builder::emit(Op op, std::vector<std::uint32_t> operands) {
  ir::Instruction& instruction = built_.blocks[block_].instructions.emplace_back();
  instruction.op = op;
  instruction.operands = std::move(operands);
  instruction.line = line_;
  return instruction;
}

std::uint32_t Builder::compute(Op op, tree type, std::vector<std::uint32_t> operands) {
  return emit(op, std::move(operands)).result = temporary(type);
}

std::uint32_t Builder::unsupported(const std::string& construct, tree type) {
  emit(Op::unsupported).construct = construct;
  return temporary(is_scalar(type) ? type : ptr_type_node);
}

std::uint32_t Builder::add_operand(const ir::Operand& operand) {
  built_.operands.push_back(operand);
  return built_.operands.size() - 1;
}

std::uint32_t Builder::temporary(tree type) {
  return add_operand({ir::Operand::Kind::computed, tables_.type(type)});
}

std::uint32_t Builder::number(tree type, std::int64_t value) {
  return read(build_int_cst(type, value));
}

std::uint32_t Builder::name(tree ssa_name, unsigned part) {
  const auto [entry, is_new] = names_.emplace(std::pair(SSA_NAME_VERSION(ssa_name), part), 0);
  tree type = TREE_TYPE(ssa_name);
  if (is_new) entry->second = temporary(TREE_CODE(type) == COMPLEX_TYPE ? TREE_TYPE(type) : type);
  return entry->second;
}

std::uint32_t Builder::read(tree node) {
  tree type = TREE_TYPE(node);
  if (AGGREGATE_TYPE_P(type)) {
    if (TREE_THIS_VOLATILE(node) || holds_volatile(type)) emit(Op::barrier);
    return address(node);
  }
  if (!is_scalar(type)) {
    const std::string spelling = spell_unqualified(TYPE_MAIN_VARIANT(type));
    return unsupported("a value of type " +
                       (spelling.empty() ? get_tree_code_name(TREE_CODE(type)) : spelling));
  }
  if (TREE_CODE(node) == SSA_NAME) return name(node);
  if (const std::optional<ir::Operand> constant = tables_.constant(node)) {
    return add_operand(*constant);
  }
  if (TREE_CODE(node) == ADDR_EXPR) return address(TREE_OPERAND(node, 0));
  if (TREE_CODE(node) == OBJ_TYPE_REF) return read(OBJ_TYPE_REF_EXPR(node));
  if (handled_component_p(node) && is_register(TREE_OPERAND(node, 0))) {
    tree whole = TREE_OPERAND(node, 0);
    const bool is_part = TREE_CODE(node) == REALPART_EXPR || TREE_CODE(node) == IMAGPART_EXPR;
    if (is_part && TREE_CODE(whole) == SSA_NAME) {
      return name(whole, TREE_CODE(node) == IMAGPART_EXPR ? 1 : 0);
    }
    if (TREE_CODE(node) != VIEW_CONVERT_EXPR) return unsupported("part of a register", type);
    return compute(Op::reinterpret, type, {read(whole)});
  }
  const std::uint32_t result = temporary(type);
  access(Op::load, node).result = result;
  return result;
}

void Builder::write(tree target, std::uint32_t value) {
  if (TREE_CODE(target) == SSA_NAME) {
    const std::uint32_t result = name(target);
    emit(Op::convert, {value}).result = result;
  } else {
    access(Op::store, target).operands.push_back(value);
  }
}

ir::Instruction& Builder::access(Op op, tree reference) {
  const Place accessed = place(reference);
  tree type = TREE_TYPE(reference);
  if (is_bit_field(reference)) {
    tree size = TREE_CODE(reference) == BIT_FIELD_REF ? TREE_OPERAND(reference, 1)
                                                      : DECL_SIZE(TREE_OPERAND(reference, 1));
    type = build_nonstandard_integer_type(tree_to_uhwi(size), TYPE_UNSIGNED(type));
  }
  ir::Instruction& instruction = emit(op, {accessed.base});
  instruction.type = tables_.type(type);
  instruction.number = accessed.bit_offset;
  instruction.is_bit_field = is_bit_field(reference);
  instruction.is_volatile = TREE_THIS_VOLATILE(reference);
  return instruction;
}

std::uint32_t Builder::address(tree reference) {
  return flush(TREE_CODE(reference) == ARRAY_REF ? element_place(reference, true)
                                                 : place(reference));
}

std::uint32_t Builder::flush(Place place) {
  if (place.bit_offset == 0) return place.base;
  const auto bytes = static_cast<std::int64_t>(place.bit_offset / 8);
  return compute(Op::offset, ptr_type_node, {place.base, number(sizetype, bytes)});
}

std::uint32_t Builder::variable_address(tree declaration) {
  const std::uint32_t pointer = tables_.type(ptr_type_node);
  if (TREE_CODE(declaration) == STRING_CST) {
    return add_operand({ir::Operand::Kind::global, pointer, tables_.global(declaration)});
  }
  if (VAR_P(declaration) && DECL_HARD_REGISTER(declaration)) {
    return unsupported("a register variable");
  }
  const auto [entry, is_new] = variables_.emplace(DECL_UID(declaration), 0);
  if (is_new && is_global_var(declaration)) {
    entry->second = add_operand({ir::Operand::Kind::global, pointer, tables_.global(declaration)});
  } else if (is_new) {
    const auto index = static_cast<std::uint32_t>(built_.locals.size());
    built_.locals.push_back(tables_.type(TREE_TYPE(declaration)));
    entry->second = add_operand({ir::Operand::Kind::local, pointer, index});
  }
  return entry->second;
}

Builder::Place Builder::place(tree reference) {
  if (reverse_storage_order_for_component_p(reference)) {
    return {unsupported("scalar_storage_order")};
  }
  switch (TREE_CODE(reference)) {
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case STRING_CST:
      return {variable_address(reference)};
    case MEM_REF: {
      std::uint32_t pointer = read(TREE_OPERAND(reference, 0));
      if (const std::int64_t bytes = int_cst_value(TREE_OPERAND(reference, 1)); bytes != 0) {
        pointer = compute(Op::offset, ptr_type_node, {pointer, number(sizetype, bytes)});
      }
      ir::Instruction& view = emit(Op::view, {pointer});
      view.type = tables_.type(TREE_TYPE(reference));
      view.number = min_align_of_type(TREE_TYPE(reference));
      return {pointer};
    }
    case COMPONENT_REF: {
      tree field = TREE_OPERAND(reference, 1);
      if (TREE_CODE(DECL_FIELD_OFFSET(field)) != INTEGER_CST) break;
      Place member = place(TREE_OPERAND(reference, 0));
      member.bit_offset += int_bit_position(field);
      return member;
    }
    case BIT_FIELD_REF: {
      Place bits = place(TREE_OPERAND(reference, 0));
      bits.bit_offset += tree_to_uhwi(TREE_OPERAND(reference, 2));
      return bits;
    }
    case ARRAY_REF:
      return element_place(reference, false);
    case VIEW_CONVERT_EXPR:
      return place(TREE_OPERAND(reference, 0));
    default:
      break;
  }
  return {unsupported(get_tree_code_name(TREE_CODE(reference)))};
}

Builder::Place Builder::element_place(tree reference, bool allow_end) {
  const std::uint64_t stride = bytes_of(TREE_TYPE(reference));
  if (stride == 0 || !integer_zerop(array_ref_low_bound(reference))) {
    return {unsupported("an array of variable-length elements")};
  }
  Place array = place(TREE_OPERAND(reference, 0));
  tree index = TREE_OPERAND(reference, 1);
  const std::uint64_t count = element_count(reference);
  if (tree_fits_uhwi_p(index) && tree_to_uhwi(index) < count) {
    array.bit_offset += tree_to_uhwi(index) * stride * 8;
    return array;
  }
  const std::uint32_t wide = compute(Op::convert, sizetype, {read(index)});
  if (count != 0) emit(Op::check_index, {wide}).number = count + (allow_end ? 1 : 0);
  const std::uint32_t bytes =
      compute(Op::multiply, sizetype, {wide, number(sizetype, static_cast<std::int64_t>(stride))});
  return {compute(Op::offset, ptr_type_node, {flush(array), bytes})};
}

}  // namespace mcdc::exporter
