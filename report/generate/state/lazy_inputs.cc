// The part of Memory that makes inputs: it decides which scalar of which type a read has met, so
// that a test can set it by name, and which values it may have.
#include <fmt/core.h>

#include <algorithm>

#include "generate/state/memory.h"
#include "generate/terms/arithmetic.h"

namespace mcdc::generate {
namespace {

// An input pointer may point into this many of the objects that earlier ones point at.
constexpr std::size_t kMostAliases = 6;
// And at this many elements of each, where the size of an element is no power of two.
constexpr std::uint64_t kMostAliasedElements = 8;
constexpr std::uint8_t kWholeByte = 0xff;

Part part_of(View view) { return {view.type, view.offset * 8, ""}; }

}  // namespace

View Memory::own_view(const Storage& storage, std::uint64_t byte) const {
  const std::uint64_t stride = subject_.type(storage.type).bytes;
  const bool repeats =
      inputs_.object(storage.id).is_array() && stride != 0 && !has_open_end(program_, storage.type);
  return {storage.type, repeats ? byte / stride * stride : 0};
}

bool Memory::has_part(const Storage& storage, View view) const {
  const auto is_in = [&](View holder) {
    return find_part(program_, part_of(holder), view.offset, [&](const Part& part) {
      return part.type == view.type && part.bit_offset == view.offset * 8;
    });
  };
  const std::vector<View>& views = storage.footprint.views;
  return is_in(own_view(storage, view.offset)) || std::any_of(views.begin(), views.end(), is_in);
}

bool Memory::is_untouched(Storage& storage, const Part& scalar) {
  const Span span = span_of(program_, scalar);
  if (span.end_byte() > storage.bytes) return false;
  const Cells& cells = writable(storage, span.end_byte());
  for (std::uint64_t byte = span.first_byte(); byte < span.end_byte(); ++byte) {
    if (cells[byte].is_set) return false;
  }
  return true;
}

// Looks for a scalar just like the one that is read: among a union's members, or in the type that
// the pointer was cast to.
bool Memory::supply_match(Storage& storage, Span span, std::uint32_t type) {
  const ir::Type& read = subject_.type(type);
  const Part bare{type, span.bit_offset, ""};
  if (!is_untouched(storage, bare)) return false;
  std::vector<View> holders(storage.footprint.views.rbegin(), storage.footprint.views.rend());
  const bool is_buffer = subject_.type(storage.type).is_scalar();
  holders.insert(is_buffer ? holders.begin() : holders.end(), own_view(storage, span.first_byte()));
  for (const bool needs_same_type : {true, false}) {
    for (const View holder : holders) {
      const auto take = [&](const Part& part) {
        const ir::Type& found = subject_.type(part.type);
        const bool matches = needs_same_type ? subject_.are_alike(part.type, type)
                                             : found.kind == read.kind && found.bytes == read.bytes;
        if (!matches || part.is_bit_field || part.bit_offset != span.bit_offset) return false;
        supply(storage, holder, part);
        return true;
      };
      if (find_part(program_, part_of(holder), span.first_byte(), take)) return true;
    }
  }
  // Numbers can be put together from the scalars that lie there, but pointers cannot.
  const bool is_untyped = subject_.type(storage.type).bytes == 0;
  if ((read.kind != ir::Type::Kind::pointer && !is_untyped) || read.spelling.empty()) return false;
  supply(storage, {type, span.first_byte()}, bare);
  return true;
}

void Memory::supply_byte(Storage& storage, std::uint64_t byte) {
  bool is_padding = true;
  std::vector<View> holders = {own_view(storage, byte)};
  holders.insert(holders.end(), storage.footprint.views.begin(), storage.footprint.views.end());
  for (const View holder : holders) {
    // Bit-fields that share bytes come all together.
    std::vector<Part> scalars;
    std::vector<std::uint64_t> bytes = {byte};
    const auto collect = [&](const Part& part) {
      const ir::Type& type = subject_.type(part.type);
      if (!type.is_scalar()) {
        is_padding = is_padding && type.kind != ir::Type::Kind::other;
        return false;
      }
      is_padding = false;
      const Span span = span_of(program_, part);
      const auto overlaps = [&](const Part& other) {
        return other.bit_offset < span.bit_offset + span.width &&
               span.bit_offset < other.bit_offset + span_of(program_, other).width;
      };
      if (!is_untouched(storage, part) || std::any_of(scalars.begin(), scalars.end(), overlaps)) {
        return false;
      }
      scalars.push_back(part);
      if (part.is_bit_field) bytes.insert(bytes.end(), {span.first_byte(), span.end_byte() - 1});
      return !part.is_bit_field;
    };
    while (!bytes.empty()) {
      const std::uint64_t next = bytes.back();
      bytes.pop_back();
      find_part(program_, part_of(holder), next, collect);
    }
    for (const Part& scalar : scalars) supply(storage, holder, scalar);
    if (!scalars.empty()) return;
  }
  if (is_padding && subject_.type(storage.type).bytes != 0) {
    path_.approximate(kZeroPadding);
    storage.cells[byte].is_set = true;
  } else {
    supply(storage, {program_.byte_type, byte}, {program_.byte_type, byte * 8, ""});
  }
}

void Memory::supply(Storage& storage, View holder, const Part& scalar) {
  const ir::Type& whole = subject_.type(holder.type);
  const ir::Type& type = subject_.type(scalar.type);
  const bool is_foreign = holder.type != storage.type;
  const bool is_bound_reference = type.is_reference && !scalar.path.empty();
  if (!scalar.is_public || (scalar.is_const && scalar.is_bit_field) || is_bound_reference ||
      (is_foreign && whole.spelling.empty())) {
    throw Stop{Stop::Kind::unsupported,
               fmt::format("the member `{}`, which a test cannot set", scalar.path.substr(1))};
  }
  const VariableId id = inputs_.variable_at(storage.id, holder, scalar);
  const Variable& variable = inputs_.variable(id);
  reads_.push_back(id);
  Value value = constant(inputs_.value_of(id, assignment_), variable.width);
  if (path_.is_symbolic()) {
    value = terms_.variable(id, value.bits, variable.width);
    const Value is_allowed =
        variable.target != 0 ? pointer_domain(variable, value) : number_domain(variable, value);
    if (is_allowed.is_true()) path_.assume(is_allowed);
  }
  if (variable.target != 0) {
    path_.approximate("the search tries only some of the ways in which pointers can share memory");
    value.object = inputs_.object_at(value.bits);
  }
  if (variable.target != 0 && value.object != 0) {
    Storage& target = this->storage(value.object);
    if (!subject_.type(target.type).is_plain) {
      throw Stop{Stop::Kind::unsupported, "an input of a class with a constructor"};
    }
    target.footprint.bytes =
        std::max(target.footprint.bytes, static_cast<std::uint64_t>(value.bits) - target.base);
    if (std::find(pointed_at_.begin(), pointed_at_.end(), target.id) == pointed_at_.end()) {
      pointed_at_.push_back(target.id);
    }
  }
  const Span span = span_of(program_, scalar);
  storage.footprint.bytes = std::max(storage.footprint.bytes, span.end_byte());
  write_input(writable(storage, span.end_byte()), span, value, type.is_signed);
}

void Memory::write_input(Cells& cells, Span span, const Value& value, bool is_signed) {
  for (std::uint64_t byte = span.first_byte(); byte < span.end_byte(); ++byte) {
    if (!cells[byte].is_set) cells[byte].spare = kWholeByte;
  }
  write_cells(terms_, cells, span.bit_offset, terms_.resize(value, span.width, is_signed),
              program_.big_endian);
  // A union may hold more in the byte of a bool than a bool can.
  if (value.width < span.width) cells[span.first_byte()].spare = kWholeByte;
}

Value Memory::pointer_domain(const Variable& variable, const Value& pointer) {
  const ir::Type& type = inputs_.type_of(variable);
  const Value is_null = terms_.equal(pointer, 0);
  if (variable.interval && variable.interval->high == 0) return is_null;
  const Object& own = inputs_.object(variable.target);
  Value is_allowed = terms_.equal(pointer, own.base);
  if (!variable.interval && !type.is_reference) is_allowed = terms_.either(is_allowed, is_null);
  if (own.is_sized) return is_allowed;

  const auto allow = [&](const Value& also) { is_allowed = terms_.either(is_allowed, also); };
  if (own.is_code()) {
    for (const std::uint32_t index : subject_.address_taken()) {
      const ir::Function& function = subject_.function(index);
      if (!function.is_member && subject_.are_alike(function.type, type.target.type)) {
        allow(terms_.equal(pointer, inputs_.object(Inputs::function(index)).base));
      }
    }
    return is_allowed;
  }

  const std::uint64_t stride = inputs_.stride_of(type);
  const auto allow_elements = [&](const Object& object) {
    if (std::has_single_bit(stride)) {
      const Value offset =
          terms_.apply(Fn::subtract, pointer, constant(object.base, pointer.width));
      allow(terms_.both(terms_.at_most(offset, object.bytes),
                        terms_.equal(terms_.both(offset, constant(stride - 1, pointer.width)), 0)));
      return;
    }
    for (std::uint64_t at = 0; at < std::min(object.bytes / stride, kMostAliasedElements); ++at) {
      allow(terms_.equal(pointer, object.base + at * stride));
    }
  };
  allow_elements(own);
  std::size_t aliases = 0;
  for (auto id = pointed_at_.rbegin(); id != pointed_at_.rend() && aliases < kMostAliases; ++id) {
    const Object& other = inputs_.object(*id);
    if (other.kind != Object::Kind::target || *id == variable.target) continue;
    if (!subject_.are_alike(other.element.type, type.target.type)) continue;
    allow_elements(other);
    ++aliases;
  }
  for (const ObjectId id : inputs_.globals_holding(type)) allow_elements(inputs_.object(id));
  return is_allowed;
}

Value Memory::number_domain(const Variable& variable, const Value& number) {
  const ir::Type& type = inputs_.type_of(variable);
  if (const std::optional<Interval>& interval = variable.interval) {
    if (type.kind != ir::Type::Kind::floating) {
      return terms_.between(number, interval->low, interval->high);
    }
    return terms_.both(
        terms_.apply(Fn::float_less_equal, constant(interval->low, number.width), number),
        terms_.apply(Fn::float_less_equal, number, constant(interval->high, number.width)));
  }
  if (type.enum_bits == 0 || type.enum_bits >= number.width) return constant(1, 1);
  path_.approximate("an enum is given only the values that C++ allows");
  const Bits lowest = type.is_signed ? -sign_bit(type.enum_bits) : 0;
  return terms_.between(number, lowest, lowest + all_ones(type.enum_bits));
}

}  // namespace mcdc::generate
