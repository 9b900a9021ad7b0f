// The functions of <string.h>.
#include "generate/library/models.h"

namespace mcdc::generate {
namespace {

Value byte_at(LibraryCall& call, const Value& pointer, std::uint64_t index) {
  return call.memory.load(pointer, call.program.byte_type, index * 8);
}

Value pointer_plus(LibraryCall& call, const Value& pointer, std::uint64_t bytes) {
  Value moved = call.terms.apply(Fn::add, pointer, constant(bytes, pointer.width));
  moved.object = pointer.object;
  return moved;
}

// Takes the last argument as a count of bytes that the first `pointers` arguments have room for.
std::uint64_t byte_count(LibraryCall& call, std::size_t pointers) {
  for (std::size_t at = 0; at < pointers; ++at) {
    call.memory.check_room(call.arguments[at], call.arguments.back());
  }
  return static_cast<std::uint64_t>(call.path.pin(call.arguments.back()));
}

bool is_at_limit(LibraryCall& call, const Value* limit, std::uint64_t index) {
  return limit != nullptr && call.path.branch(call.terms.equal(*limit, index));
}

std::uint64_t string_length(LibraryCall& call, const Value& text, const Value* limit = nullptr) {
  std::uint64_t length = 0;
  while (!is_at_limit(call, limit, length) &&
         !call.path.branch(call.terms.equal(byte_at(call, text, length), 0))) {
    ++length;
  }
  return length;
}

void copy_apart(LibraryCall& call, const Value& to, const Value& from, std::uint64_t bytes) {
  if (to.object == from.object && to.object != 0 && bytes != 0) {
    const Value distance = call.terms.apply(Fn::subtract, to, from);
    call.path.require(call.terms.negation(call.terms.between(distance, 1 - Bits{bytes}, bytes - 1)),
                      "a copy between overlapping objects");
  }
  call.memory.copy(to, from, bytes);
}

Value compare_bytes(LibraryCall& call, const Value* limit, bool are_strings) {
  Terms& terms = call.terms;
  for (std::uint64_t at = 0; !is_at_limit(call, limit, at); ++at) {
    const Value a = byte_at(call, call.arguments[0], at);
    const Value b = byte_at(call, call.arguments[1], at);
    if (!call.path.branch(terms.apply(Fn::equal, a, b))) {
      call.path.approximate(
          "the C library may tell unequal strings by any number of the right sign");
      return terms.apply(Fn::subtract, terms.resize(a, kResultBits, false),
                         terms.resize(b, kResultBits, false));
    }
    if (are_strings && call.path.branch(terms.equal(a, 0))) break;
  }
  return whole_number(0);
}

Value find_byte(LibraryCall& call, const Value* limit, bool finds_last) {
  const Value sought = call.terms.resize(call.arguments[1], 8, false);
  Value found = constant(0, call.program.pointer_bits);
  for (std::uint64_t at = 0; !is_at_limit(call, limit, at); ++at) {
    const Value byte = byte_at(call, call.arguments[0], at);
    if (call.path.branch(call.terms.apply(Fn::equal, byte, sought))) {
      found = pointer_plus(call, call.arguments[0], at);
      if (!finds_last) break;
    }
    if (limit == nullptr && call.path.branch(call.terms.equal(byte, 0))) break;
  }
  return found;
}

// The length of the start of the first string whose bytes all are, or all are not, in the second.
std::uint64_t span_length(LibraryCall& call, bool inside) {
  const std::uint64_t set_size = string_length(call, call.arguments[1]);
  for (std::uint64_t at = 0;; ++at) {
    const Value byte = byte_at(call, call.arguments[0], at);
    Value is_member = constant(0, 1);
    for (std::uint64_t member = 0; member < set_size; ++member) {
      is_member = call.terms.either(
          is_member, call.terms.apply(Fn::equal, byte, byte_at(call, call.arguments[1], member)));
    }
    if (call.path.branch(is_member) != inside || call.path.branch(call.terms.equal(byte, 0))) {
      return at;
    }
  }
}

void add_memory_models(Models& models) {
  models["memcpy"] = {3, [](LibraryCall& call) {
                        copy_apart(call, call.arguments[0], call.arguments[1], byte_count(call, 2));
                        return call.arguments[0];
                      }};
  models["memmove"] = {3, [](LibraryCall& call) {
                         call.memory.copy(call.arguments[0], call.arguments[1],
                                          byte_count(call, 2));
                         return call.arguments[0];
                       }};
  models["memset"] = {3, [](LibraryCall& call) {
                        const Value byte = call.terms.resize(call.arguments[1], 8, false);
                        call.memory.fill(call.arguments[0], byte, byte_count(call, 1));
                        return call.arguments[0];
                      }};
  models["memcmp"] = {3, [](LibraryCall& call) {
                        const Value bytes = whole_number(byte_count(call, 2));
                        for (std::size_t side = 0; side < 2 && bytes.is_true(); ++side) {
                          const Value& start = call.arguments[side];
                          call.memory.check_offset(
                              start,
                              pointer_plus(call, start, static_cast<std::uint64_t>(bytes.bits)));
                        }
                        return compare_bytes(call, &bytes, false);
                      }};
  models["memchr"] = {3,
                      [](LibraryCall& call) { return find_byte(call, &call.arguments[2], false); }};
}

void add_string_models(Models& models) {
  models["strlen"] = {
      1, [](LibraryCall& call) { return whole_number(string_length(call, call.arguments[0])); }};
  models["strnlen"] = {
      2, [](LibraryCall& call) {
        return whole_number(string_length(call, call.arguments[0], &call.arguments[1]));
      }};
  models["strcmp"] = {2, [](LibraryCall& call) { return compare_bytes(call, nullptr, true); }};
  models["strncmp"] = {
      3, [](LibraryCall& call) { return compare_bytes(call, &call.arguments[2], true); }};
  models["strchr"] = {2, [](LibraryCall& call) { return find_byte(call, nullptr, false); }};
  models["strrchr"] = {2, [](LibraryCall& call) { return find_byte(call, nullptr, true); }};
  models["strspn"] = {2, [](LibraryCall& call) { return whole_number(span_length(call, true)); }};
  models["strcspn"] = {2, [](LibraryCall& call) { return whole_number(span_length(call, false)); }};
  models["strpbrk"] = {2, [](LibraryCall& call) {
                         const std::uint64_t at = span_length(call, false);
                         const bool is_found = byte_at(call, call.arguments[0], at).is_true();
                         return is_found ? pointer_plus(call, call.arguments[0], at)
                                         : whole_number(0);
                       }};
  for (const bool appends : {false, true}) {
    models[appends ? "strcat" : "strcpy"] = {
        2, [appends](LibraryCall& call) {
          const Value& to = call.arguments[0];
          const std::uint64_t start = appends ? string_length(call, to) : 0;
          copy_apart(call, pointer_plus(call, to, start), call.arguments[1],
                     string_length(call, call.arguments[1]) + 1);
          return to;
        }};
  }
  models["strncpy"] = {
      3, [](LibraryCall& call) {
        const Value& to = call.arguments[0];
        const std::uint64_t room = byte_count(call, 1);
        const Value limit = whole_number(room);
        const std::uint64_t length = string_length(call, call.arguments[1], &limit);
        copy_apart(call, to, call.arguments[1], length);
        call.memory.fill(pointer_plus(call, to, length), constant(0, 8), room - length);
        return to;
      }};
}

}  // namespace

void add_text_models(Models& models) {
  add_memory_models(models);
  add_string_models(models);
}

}  // namespace mcdc::generate
