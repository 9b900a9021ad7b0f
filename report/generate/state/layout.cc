#include "generate/state/layout.h"

namespace mcdc::generate {

Span span_of(const ir::Program& program, const Part& scalar) {
  return {scalar.bit_offset, program.types[scalar.type].stored_bits(scalar.is_bit_field)};
}

bool has_open_end(const ir::Program& program, std::uint32_t type) {
  const ir::Type& whole = program.types[type];
  if (whole.kind == ir::Type::Kind::array) return whole.count == 0;
  return whole.kind == ir::Type::Kind::record && !whole.members.empty() &&
         has_open_end(program, whole.members.back().type);
}

bool find_part(const ir::Program& program, const Part& whole, std::uint64_t byte,
               const std::function<bool(const Part&)>& visit) {
  const ir::Type& type = program.types[whole.type];
  const std::uint64_t first = whole.bit_offset / 8;
  const std::uint64_t end =
      type.is_scalar() ? span_of(program, whole).end_byte() : first + type.bytes;
  if (byte < first || (byte >= end && !has_open_end(program, whole.type))) return false;
  if (visit(whole)) return true;

  if (type.kind == ir::Type::Kind::array) {
    const std::uint64_t stride = program.types[type.target.type].bytes;
    if (stride == 0) return false;
    const std::uint64_t index = (byte - first) / stride;
    Part element = whole;
    element.type = type.target.type;
    element.bit_offset += index * stride * 8;
    element.path += '[' + std::to_string(index) + ']';
    return find_part(program, element, byte, visit);
  }
  for (const ir::Field& field : type.members) {
    const std::uint64_t start = first + field.bit_offset / 8;
    const bool is_last = &field == &type.members.back();
    if (byte < start || (byte > start + program.types[field.type].bytes && !is_last)) continue;
    const Part member{field.type,
                      whole.bit_offset + field.bit_offset,
                      field.name.empty() ? whole.path : whole.path + '.' + field.name,
                      field.is_bit_field,
                      whole.is_const || field.is_const,
                      whole.is_public && field.is_public};
    if (find_part(program, member, byte, visit)) return true;
  }
  return false;
}

}  // namespace mcdc::generate
