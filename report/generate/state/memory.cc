#include "generate/state/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace mcdc::generate {
namespace {

constexpr ObjectId kFirstLocal = ObjectId{1} << 31;
constexpr std::uint64_t kLocalAlignment = 16;
// A table with more entries is read at one index at a time.
constexpr std::uint64_t kMostTableEntries = 600;
// A stub fills no more of an array, as each byte becomes an input.
constexpr std::uint64_t kMostOutputBytes = 256;
// Terms share their parts, so following every sum could take exponential time.
constexpr unsigned kDeepestStride = 8;
constexpr const char* kOutside = "an access outside an object";

// A number that divides the difference between any two values of `term`; 0 if it has just one.
std::uint64_t stride_of(const Terms& terms, TermId term, unsigned depth = 0) {
  const Node& node = terms[term];
  if (node.fn == Fn::constant) return 0;
  if (depth > kDeepestStride) return 1;
  if (node.fn == Fn::add) {
    return std::gcd(stride_of(terms, node.a, depth + 1), stride_of(terms, node.b, depth + 1));
  }
  const Node& factor = terms[node.b];
  const bool scales =
      node.fn == Fn::multiply && factor.fn == Fn::constant && factor.number < sign_bit(node.width);
  return scales ? static_cast<std::uint64_t>(factor.number) : 1;
}

}  // namespace

Memory::Memory(const Subject& subject, Inputs& inputs, Terms& terms, Path& path,
               const Assignment& assignment, const HiddenState& hidden)
    : subject_(subject),
      program_(subject.program()),
      inputs_(inputs),
      terms_(terms),
      path_(path),
      assignment_(assignment),
      hidden_(hidden),
      stack_top_(inputs.stack_base()) {}

Value Memory::add_local(std::uint32_t type, std::uint64_t bytes) {
  live_locals_.push_back(locals_.size());
  Storage& local = locals_.emplace_back();
  local.id = kFirstLocal + static_cast<ObjectId>(locals_.size() - 1);
  local.type = type;
  local.base = stack_top_;
  local.bytes = bytes;
  stack_top_ += (bytes / kLocalAlignment + 1) * kLocalAlignment;
  Value address = constant(local.base, program_.pointer_bits);
  address.object = local.id;
  return address;
}

void Memory::end_locals_from(std::size_t first) {
  for (; !live_locals_.empty() && live_locals_.back() >= first; live_locals_.pop_back()) {
    Storage& local = locals_[live_locals_.back()];
    local.is_live = false;
    local.cells = Cells();
    stack_top_ = local.base;
  }
}

Memory::Storage& Memory::storage(ObjectId id) {
  if (id >= kFirstLocal) return locals_[id - kFirstLocal];
  const auto [entry, is_new] = objects_.try_emplace(id);
  Storage& made = entry->second;
  if (!is_new) return made;
  const Object& object = inputs_.object(id);
  made.id = id;
  made.type = object.element.type;
  made.base = object.base;
  made.bytes = object.bytes;
  made.is_input = true;
  if (object.kind == Object::Kind::global) start_global(made, object.index);
  return made;
}

void Memory::start_global(Storage& storage, std::uint32_t index) {
  const ir::Global& global = program_.globals[index];
  if (global.is_system) path_.approximate("the C library's own data may hold other values");
  if (global.is_input()) return;
  storage.is_input = false;
  if (!global.is_initial_known) {
    throw Stop{Stop::Kind::unsupported, fmt::format("the initial value of `{}`", global.name)};
  }

  if (global.is_const) {
    storage.constants = &inputs_.image(index);
    return;
  }
  path_.approximate(fmt::format("a test cannot set `{}`", global.name));
  uses_hidden_state_ = storage.is_hidden = true;
  const auto changed = hidden_.find(storage.id);
  storage.cells = changed == hidden_.end() ? inputs_.image(index) : changed->second;
}

Memory::Storage& Memory::pointee(const Value& pointer) {
  if (pointer.object == 0) {
    const Terms::Sum sum = terms_.split(pointer.term);
    if (pointer.bits == sum.offset) {
      path_.require(terms_.negation(terms_.equal(pointer, pointer.bits)), "a null pointer");
    }
    throw Stop{Stop::Kind::unsupported, "an address made from a number"};
  }
  Storage& found = storage(pointer.object);
  if (!found.is_live) throw Stop{Stop::Kind::undefined, "a pointer to a local that has ended"};
  return found;
}

// Whether it is an input pointer plus a constant.
bool Memory::is_anchored(const Value& pointer) const {
  return terms_[terms_.split(pointer.term).base].fn == Fn::variable;
}

// An anchored pointer stays where it is, which says as much as a check and costs far less.
void Memory::require_inside(Storage& storage, const Value& pointer, std::uint64_t bytes,
                            const char* fault) {
  if (bytes > storage.bytes) throw Stop{Stop::Kind::undefined, fault};
  const Bits offset = pointer.bits - storage.base;
  const std::uint64_t last = storage.bytes - bytes;
  if (offset <= last && is_anchored(pointer)) {
    const Terms::Sum sum = terms_.split(pointer.term);
    const Value anchor{(pointer.bits - sum.offset) & all_ones(pointer.width), sum.base, 0,
                       pointer.width};
    path_.require(terms_.negation(terms_.equal(anchor, 0)), fault);
    path_.pin(anchor, Step::Kind::anchor);
  } else if (offset > last || pointer.term != 0) {
    path_.require(terms_.between(pointer, storage.base, storage.base + last), fault);
  }
  storage.footprint.bytes =
      std::max(storage.footprint.bytes, static_cast<std::uint64_t>(offset) + bytes);
}

std::uint64_t Memory::settle(Storage& storage, const Value& pointer, std::uint64_t bytes) {
  require_inside(storage, pointer, bytes, kOutside);
  if (!is_anchored(pointer)) path_.pin(pointer);
  return static_cast<std::uint64_t>(pointer.bits) - storage.base;
}

Cells& Memory::writable(Storage& storage, std::uint64_t end) {
  if (storage.constants != nullptr) throw Stop{Stop::Kind::undefined, "a write to a constant"};
  check_cell_count(end);
  if (storage.cells.size() < end) storage.cells.resize(end);
  return storage.cells;
}

// One expression for all the entries, so that the solver can choose the index.
std::optional<Value> Memory::load_from_table(Storage& storage, const Value& pointer, Span span) {
  const std::uint64_t stride = stride_of(terms_, pointer.term);
  if (stride == 0 || storage.bytes / stride > kMostTableEntries) return {};
  require_inside(storage, pointer, span.end_byte(), kOutside);
  const Value offset =
      terms_.resize(terms_.apply(Fn::subtract, pointer, constant(storage.base, pointer.width)),
                    static_cast<unsigned>(std::bit_width(storage.bytes)), false);
  Value result;
  Bits previous = 0;
  for (auto at = static_cast<std::uint64_t>(offset.bits % stride);
       at + span.end_byte() <= storage.bytes; at += stride) {
    const Value entry = read_cells(terms_, *storage.constants,
                                   {at * 8 + span.bit_offset, span.width}, program_.big_endian);
    if (entry.object != 0) return {};
    if (result.width == 0) {
      result = entry;
    } else if (entry.bits != previous) {
      result =
          terms_.select(terms_.apply(Fn::less, offset, constant(at, offset.width)), result, entry);
    }
    previous = entry.bits;
  }
  return result;
}

Value Memory::load_at(Storage& storage, Span span, std::uint32_t type, bool is_bit_field) {
  if (storage.constants != nullptr) {
    return read_cells(terms_, *storage.constants, span, program_.big_endian);
  }
  Cells& cells = writable(storage, span.end_byte());
  for (std::uint64_t byte = span.first_byte(); byte < span.end_byte(); ++byte) {
    if (cells[byte].is_set) continue;
    if (!storage.is_input) throw Stop{Stop::Kind::undefined, "a read of uninitialised memory"};
    if (byte != span.first_byte() || is_bit_field || !supply_match(storage, span, type)) {
      supply_byte(storage, byte);
    }
  }
  const bool uses_every_bit = subject_.type(type).bits == span.width;
  if (uses_every_bit && has_spare_bits(cells, span, program_.big_endian)) {
    path_.approximate(kZeroPadding);
  }
  return read_cells(terms_, cells, span, program_.big_endian);
}

Value Memory::load(const Value& pointer, std::uint32_t type, std::uint64_t bit_offset,
                   bool is_bit_field) {
  const ir::Type& scalar = subject_.type(type);
  Span span{bit_offset, scalar.stored_bits(is_bit_field)};
  Storage& source = pointee(pointer);
  std::optional<Value> loaded;
  if (source.constants != nullptr && pointer.term != 0) {
    loaded = load_from_table(source, pointer, span);
  }
  if (!loaded) {
    span.bit_offset += 8 * settle(source, pointer, span.end_byte());
    loaded = load_at(source, span, type, is_bit_field);
  }
  if (scalar.kind == ir::Type::Kind::boolean && loaded->width > 1) {
    path_.require(terms_.at_most(*loaded, 1), "a bool that is neither true nor false");
  }
  if (scalar.kind != ir::Type::Kind::pointer && loaded->object != 0) {
    path_.approximate(kMadeUpAddresses);
  }
  if (!path_.is_symbolic()) loaded->term = 0;
  return terms_.resize(*loaded, scalar.bits, false);
}

void Memory::store(const Value& pointer, const Value& value, std::uint64_t bit_offset) {
  Span span{bit_offset, value.width};
  Storage& target = pointee(pointer);
  span.bit_offset += 8 * settle(target, pointer, span.end_byte());
  Cells& cells = writable(target, span.end_byte());
  // The bit-fields that share its bytes keep their values.
  if (target.is_input && (span.bit_offset % 8 != 0 || span.width % 8 != 0)) {
    for (const std::uint64_t byte : {span.first_byte(), span.end_byte() - 1}) {
      if (!cells[byte].is_set) supply_byte(target, byte);
    }
  }
  write_cells(terms_, cells, span.bit_offset, value, program_.big_endian);
}

void Memory::copy(const Value& to, const Value& from, std::uint64_t bytes) {
  Storage& source = pointee(from);
  Storage& target = pointee(to);
  const std::uint64_t first = settle(source, from, bytes);
  const std::uint64_t start = settle(target, to, bytes);
  const Cells& cells =
      source.constants != nullptr ? *source.constants : writable(source, first + bytes);
  for (std::uint64_t byte = first; source.is_input && byte < first + bytes; ++byte) {
    if (!cells[byte].is_set) supply_byte(source, byte);
  }
  const auto begin = cells.begin() + static_cast<std::ptrdiff_t>(first);
  Cells copied(begin, begin + static_cast<std::ptrdiff_t>(bytes));
  // What was not initialised must not turn into an input.
  for (Cell& cell : copied) cell.is_set = cell.is_set || target.is_input;
  std::copy(copied.begin(), copied.end(),
            writable(target, start + bytes).begin() + static_cast<std::ptrdiff_t>(start));
}

void Memory::fill(const Value& to, const Value& byte, std::uint64_t bytes) {
  Storage& target = pointee(to);
  const std::uint64_t start = settle(target, to, bytes);
  std::fill_n(writable(target, start + bytes).begin() + static_cast<std::ptrdiff_t>(start), bytes,
              Cell{byte.term, 0, static_cast<std::uint8_t>(byte.bits), 0, true});
}

void Memory::check_offset(const Value& pointer, const Value& moved) {
  if (pointer.object != 0) {
    require_inside(storage(pointer.object), moved, 0, "a pointer outside its object");
  } else if (pointer.bits == 0) {
    path_.require(terms_.either(terms_.negation(terms_.equal(pointer, 0)), terms_.equal(moved, 0)),
                  "arithmetic on a null pointer");
  }
}

void Memory::check_same_object(const Value& first, const Value& second) {
  if (first.object == second.object &&
      terms_.split(first.term).base == terms_.split(second.term).base) {
    return;
  }
  Value is_defined = terms_.both(terms_.equal(first, 0), terms_.equal(second, 0));
  for (const ObjectId id : {first.object, second.object}) {
    if (id == 0) continue;
    const Storage& shared = storage(id);
    const std::uint64_t end = shared.base + shared.bytes;
    is_defined = terms_.either(is_defined, terms_.both(terms_.between(first, shared.base, end),
                                                       terms_.between(second, shared.base, end)));
  }
  if (first.object != 0 || second.object != 0) {
    path_.require(is_defined, "a comparison of pointers into different objects");
  }
}

bool Memory::may_coincide(const Value& pointer, const Value& other) const {
  if (pointer.object == 0) return pointer.bits != 0;
  // What follows the end of an object is up to the compiler.
  if (pointer.object >= kFirstLocal) {
    const Storage& local = locals_[pointer.object - kFirstLocal];
    return other.bits != 0 && pointer.bits == local.base + local.bytes;
  }
  // The linker may give two names one address, and a weak one none.
  const auto is_up_to_linker = [&](const auto& symbol) {
    return symbol.is_replaceable || (symbol.is_external && other.bits != 0);
  };
  const Object& object = inputs_.object(pointer.object);
  if (object.kind == Object::Kind::function)
    return is_up_to_linker(subject_.function(object.index));
  return (other.bits != 0 && pointer.bits == object.base + object.bytes) ||
         (object.kind == Object::Kind::global && is_up_to_linker(program_.globals[object.index]));
}

void Memory::note_comparison(const Value& first, const Value& second) {
  if (first.object != second.object &&
      (may_coincide(first, second) || may_coincide(second, first))) {
    path_.approximate(kMadeUpAddresses);
  }
}

void Memory::check_room(const Value& pointer, const Value& bytes) {
  Storage& holder = pointee(pointer);
  require_inside(holder, pointer, 0, kOutside);
  const Value end = constant(holder.base + holder.bytes, pointer.width);
  const Value room = terms_.apply(Fn::subtract, end, pointer);
  path_.require(
      terms_.negation(terms_.apply(Fn::less, room, terms_.resize(bytes, room.width, false))),
      kOutside);
}

void Memory::view(const Value& pointer, std::uint32_t type, std::uint64_t alignment) {
  Storage& viewed = pointee(pointer);
  if (alignment > 1 && (pointer.bits % alignment != 0 || !is_anchored(pointer))) {
    const std::uint64_t known = std::min(alignment, kLocalAlignment);
    path_.require(terms_.equal(terms_.both(pointer, constant(known - 1, pointer.width)), 0),
                  "a misaligned pointer");
  }
  const View seen{type, static_cast<std::uint64_t>(pointer.bits) - viewed.base};
  if (!viewed.is_input || seen.offset > viewed.bytes) return;
  Footprint& footprint = viewed.footprint;
  footprint.bytes = std::max(footprint.bytes, seen.offset + subject_.type(type).bytes);
  footprint.alignment = std::max(footprint.alignment, alignment);
  const bool is_own = type == viewed.type && own_view(viewed, seen.offset) == seen;
  if (is_own || !subject_.type(type).has_members()) return;
  if (std::find(footprint.views.begin(), footprint.views.end(), seen) == footprint.views.end() &&
      !has_part(viewed, seen)) {
    footprint.views.push_back(seen);
  }
}

ObjectId Memory::function_at(const Value& pointer) {
  if (pointee(pointer).id >= kFirstLocal || !inputs_.object(pointer.object).is_code()) {
    throw Stop{Stop::Kind::undefined, "a call of what is no function"};
  }
  path_.pin(pointer, Step::Kind::anchor);
  return pointer.object;
}

std::uint64_t Memory::output_bytes(const Value& pointer, const ir::Type& element) {
  if (pointer.object < kFirstLocal) return 0;
  const Storage& local = pointee(pointer);
  const std::uint64_t rest = local.base + local.bytes - static_cast<std::uint64_t>(pointer.bits);
  if (element.bytes > rest || element.kind == ir::Type::Kind::other || !element.is_plain) return 0;
  if (element.bytes == 0) return std::min(rest, kMostOutputBytes);
  if (subject_.type(local.type).kind != ir::Type::Kind::array) return element.bytes;
  return std::max(element.bytes, std::min(rest, kMostOutputBytes) / element.bytes * element.bytes);
}

std::map<ObjectId, Footprint> Memory::footprints() const {
  std::map<ObjectId, Footprint> found;
  for (const auto& [id, used] : objects_) {
    if (used.is_input) found.emplace(id, used.footprint);
  }
  return found;
}

std::optional<HiddenState> Memory::hidden_state() const {
  HiddenState state = hidden_;
  for (const auto& [id, used] : objects_) {
    if (!used.is_hidden) continue;
    Cells& cells = state[id] = used.cells;
    for (Cell& cell : cells) {
      cell.term = 0;
      cell.part = 0;
      const bool lasts =
          cell.object < kFirstLocal &&
          (cell.object == 0 || inputs_.object(cell.object).kind <= Object::Kind::global);
      if (!lasts) return {};
    }
  }
  return state;
}

}  // namespace mcdc::generate
