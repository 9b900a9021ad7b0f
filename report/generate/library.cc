#include "generate/library.h"

#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "generate/arithmetic.h"

namespace mcdc::generate {
namespace {

constexpr unsigned kResultBits = 64;

struct Model {
  std::size_t arguments = 0;
  std::function<Value(LibraryCall&)> run;
};
using Models = std::map<std::string, Model, std::less<>>;

Value whole_number(std::uint64_t number) { return constant(number, kResultBits); }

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

// In the order of glibc's bits. This program never leaves the "C" locale.
const std::vector<std::pair<std::string, int (*)(int)>>& character_classes() {
  static const std::vector<std::pair<std::string, int (*)(int)>> classes = {
      {"isupper", ::isupper}, {"islower", ::islower},   {"isalpha", ::isalpha},
      {"isdigit", ::isdigit}, {"isxdigit", ::isxdigit}, {"isspace", ::isspace},
      {"isprint", ::isprint}, {"isgraph", ::isgraph},   {"isblank", ::isblank},
      {"iscntrl", ::iscntrl}, {"ispunct", ::ispunct},   {"isalnum", ::isalnum}};
  return classes;
}

Value is_in_class(LibraryCall& call, int (*is_member)(int)) {
  const Value& letter = call.arguments[0];
  call.path.require(call.terms.between(letter, ~Bits{0}, 255), "a <ctype.h> argument out of range");
  call.path.approximate("the search assumes the \"C\" locale");
  Value found = constant(0, 1);
  for (unsigned first = 0; first < 128; ++first) {
    if (is_member(static_cast<int>(first)) == 0) continue;
    unsigned last = first;
    while (is_member(static_cast<int>(last + 1)) != 0) ++last;
    found = call.terms.either(found, call.terms.between(letter, first, last));
    first = last;
  }
  return found;
}

void add_character_models(Models& models) {
  for (const auto& [name, is_member] : character_classes()) {
    models[name] = {1, [is_member = is_member](LibraryCall& call) {
                      return call.terms.resize(is_in_class(call, is_member), kResultBits, false);
                    }};
  }
  for (const bool lowers : {false, true}) {
    models[lowers ? "tolower" : "toupper"] = {
        1, [lowers](LibraryCall& call) {
          const Value& letter = call.arguments[0];
          const Value other =
              call.terms.apply(Fn::bit_xor, letter, constant('a' ^ 'A', letter.width));
          return call.terms.select(is_in_class(call, lowers ? ::isupper : ::islower), other,
                                   letter);
        }};
  }
}

// Over the bits of the argument from the lowest: `step` gives the next result.
template <class Fold>
Model bitwise(bool needs_a_one, Fold step) {
  return {1, [=](LibraryCall& call) {
            const Value& number = call.arguments[0];
            if (needs_a_one) {
              call.path.require(call.terms.negation(call.terms.equal(number, 0)),
                                "a count of the zeros of 0");
            }
            Value result = constant(0, 8);
            for (unsigned bit = 0; bit < number.width; ++bit) {
              result = step(call.terms, result, number, bit);
            }
            return call.terms.resize(result, kResultBits, false);
          }};
}

void add_bit_models(Models& models) {
  const auto count = [](Fn fn) {
    return [fn](Terms& terms, const Value& sum, const Value& number, unsigned bit) {
      return terms.apply(fn, sum, terms.resize(terms.extract(number, bit, 1), 8, false));
    };
  };
  for (const std::string size : {"", "l", "ll"}) {
    models["popcount" + size] = bitwise(false, count(Fn::add));
    models["parity" + size] = bitwise(false, count(Fn::bit_xor));
    models["clz" + size] = bitwise(true, [](Terms& terms, auto& rest, auto& number, unsigned bit) {
      return terms.select(terms.extract(number, bit, 1), constant(number.width - 1 - bit, 8), rest);
    });
    models["ctz" + size] = bitwise(true, [](Terms& terms, auto& rest, auto& number, unsigned bit) {
      const unsigned from_top = number.width - 1 - bit;
      return terms.select(terms.extract(number, from_top, 1), constant(from_top, 8), rest);
    });
    models[size + "abs"] = {
        1, [](LibraryCall& call) {
          const ir::Instruction absolute{.op = ir::Op::absolute, .overflow_undefined = true};
          const ir::Type type{.kind = ir::Type::Kind::integer, .is_signed = true};
          const Computed computed = compute(call.terms, absolute, type, type, {call.arguments[0]});
          call.path.require(computed.is_defined, computed.fault);
          return computed.value;
        }};
  }
  const auto swap_bytes = [](LibraryCall& call) {
    const Value& number = call.arguments[0];
    Value swapped = call.terms.extract(number, 0, 8);
    for (unsigned bit = 8; bit < number.width; bit += 8) {
      swapped = call.terms.concatenate(swapped, call.terms.extract(number, bit, 8));
    }
    return swapped;
  };
  for (const char* name : {"bswap16", "bswap32", "bswap64"}) models[name] = {1, swap_bytes};
  for (const char* name : {"htons", "htonl", "ntohs", "ntohl"}) {
    models[name] = {1, [=](LibraryCall& call) {
                      return call.program.big_endian ? call.arguments[0] : swap_bytes(call);
                    }};
  }
}

void add_math_models(Models& models) {
  const auto add = [&](const std::string& name, const Model& model) {
    models[name] = models[name + 'f'] = model;
  };
  const auto unary = [](Fn fn, Rounding rounding = {}) {
    return Model{1, [=](LibraryCall& call) {
                   const Value& x = call.arguments[0];
                   return call.terms.unary(fn, x, x.width, static_cast<Bits>(rounding));
                 }};
  };
  add("sqrt", unary(Fn::float_root));
  add("floor", unary(Fn::float_round, Rounding::down));
  add("ceil", unary(Fn::float_round, Rounding::up));
  add("trunc", unary(Fn::float_round, Rounding::toward_zero));
  add("round", unary(Fn::float_round, Rounding::half_away));
  add("rint", unary(Fn::float_round, Rounding::half_even));
  add("nearbyint", unary(Fn::float_round, Rounding::half_even));
  add("fabs",
      {1, [](LibraryCall& call) { return floating_magnitude(call.terms, call.arguments[0]); }});
  add("signbit", {1, [](LibraryCall& call) {
                    const Value& x = call.arguments[0];
                    call.path.approximate("signbit may give any number for true");
                    return call.terms.resize(call.terms.extract(x, x.width - 1, 1), kResultBits,
                                             false);
                  }});
  add("copysign", {2, [](LibraryCall& call) {
                     const Value& y = call.arguments[1];
                     return call.terms.either(
                         floating_magnitude(call.terms, call.arguments[0]),
                         call.terms.both(y, constant(sign_bit(y.width), y.width)));
                   }});
  for (const bool is_max : {false, true}) {
    add(is_max ? "fmax" : "fmin",
        {2, [is_max](LibraryCall& call) {
           Terms& terms = call.terms;
           const Value& x = call.arguments[0];
           const Value& y = call.arguments[1];
           call.path.approximate("fmin and fmax may give either zero");
           const Value y_wins = terms.apply(Fn::float_less, is_max ? x : y, is_max ? y : x);
           return terms.select(terms.either(y_wins, terms.unary(Fn::float_is_nan, x, 1)), y, x);
         }});
  }
}

// The solver knows nothing of these, so the search can only try values.
void add_host_math_models(Models& models) {
  const auto add = [&](const std::string& name, std::size_t count, auto calculate) {
    models[name] = models[name + 'f'] = {
        count, [=](LibraryCall& call) {
          call.path.approximate(fmt::format("the solver cannot see through `{}`", name));
          const Value& x = call.arguments.front();
          const Value& y = call.arguments.back();
          const double result =
              calculate(as_floating(call.path.pin(x), x.width), call.path.pin(y), y.width);
          return constant(floating_bits(result, x.width), x.width);
        }};
  };
  using Unary = double (*)(double);
  for (const auto& [name, function] : std::map<std::string, Unary>{{"sin", ::sin},
                                                                   {"cos", ::cos},
                                                                   {"tan", ::tan},
                                                                   {"asin", ::asin},
                                                                   {"acos", ::acos},
                                                                   {"atan", ::atan},
                                                                   {"exp", ::exp},
                                                                   {"log", ::log},
                                                                   {"log2", ::log2},
                                                                   {"log10", ::log10},
                                                                   {"tanh", ::tanh},
                                                                   {"cbrt", ::cbrt}}) {
    add(name, 1, [function = function](double x, Bits, unsigned) { return function(x); });
  }
  using Binary = double (*)(double, double);
  for (const auto& [name, function] : std::map<std::string, Binary>{
           {"pow", ::pow}, {"fmod", ::fmod}, {"atan2", ::atan2}, {"hypot", ::hypot}}) {
    add(name, 2, [function = function](double x, Bits y, unsigned width) {
      return function(x, as_floating(y, width));
    });
  }
}

void add_program_models(Models& models) {
  // A test prints with these itself, so they stay.
  for (const char* name : {"printf", "puts", "putchar", "fflush"}) {
    models[name] = {1, [](LibraryCall& call) {
                      call.path.approximate("printing counts as doing nothing");
                      return whole_number(0);
                    }};
  }
  for (const char* name :
       {"stack_save", "stack_restore", "prefetch", "constant_p", "__sync_synchronize",
        "__atomic_thread_fence", "__atomic_signal_fence"}) {
    models[name] = {0, [](LibraryCall&) { return whole_number(0); }};
  }
  for (const char* name : {"alloca", "alloca_with_align"}) {
    models[name] = {1, [](LibraryCall& call) {
                      constexpr std::uint64_t kMostStackBytes = 16'384;
                      const Value& bytes = call.arguments[0];
                      call.path.require(call.terms.between(bytes, 1, kMostStackBytes),
                                        "an empty or huge array on the stack");
                      return call.memory.add_local(
                          0, static_cast<std::uint64_t>(call.path.pin(bytes)));
                    }};
  }
  const auto stop = [&](std::initializer_list<const char*> names, const char* cause) {
    for (const char* name : names) {
      models[name] = {0, [cause](LibraryCall&) -> Value {
                        throw Stop{Stop::Kind::undefined, cause};
                      }};
    }
  };
  stop({"__assert_fail", "__assert_func", "__assert"}, "a failed assertion");
  stop({"abort", "trap", "exit", "_exit", "_Exit"}, "the end of the program");
  stop({"unreachable"}, "__builtin_unreachable");
  stop({"__ubsan_handle_divrem_overflow", "__ubsan_handle_divrem_overflow_abort"},
       "signed overflow");
}

const Model* model_of(const ir::Function& function) {
  static const Models models = [] {
    Models made;
    for (const auto add :
         {add_memory_models, add_string_models, add_character_models, add_bit_models,
          add_math_models, add_host_math_models, add_program_models}) {
      add(made);
    }
    return made;
  }();
  // Firmware often declares memcpy itself, but its `log` is another function altogether.
  const bool is_standard = function.is_system || function.symbol.starts_with("mem") ||
                           function.symbol.starts_with("str") || function.symbol == "printf";
  std::string_view name = function.symbol;
  if (name.starts_with("__builtin_")) name.remove_prefix(name.find('_', 2) + 1);
  const auto found = models.find(name);
  return is_standard && found != models.end() ? &found->second : nullptr;
}

std::uint32_t add_global(ir::Program& program, ir::Global global) {
  program.globals.push_back(std::move(global));
  return static_cast<std::uint32_t>(program.globals.size() - 1);
}

void return_address(const ir::Program& program, ir::Function& function, std::uint32_t global) {
  function.operands = {
      {ir::Operand::Kind::global, program.types[function.type].target.type, global}};
  function.blocks = {{{{.op = ir::Op::leave, .operands = {0}}}, {}}};
  function.is_external = false;
}

// glibc's macros index a table from -128 to 255, through a pointer that `function` points at.
void add_character_table(ir::Program& program, ir::Function& function, int (*entry_of)(int)) {
  const std::uint32_t pointer = program.types[program.types[function.type].target.type].target.type;
  const std::uint32_t element = program.types[pointer].target.type;
  const std::uint64_t stride = program.types[element].bytes;
  ir::Global table{.type = element, .bytes = 384 * stride, .is_const = true, .is_hidden = true};
  for (int letter = -128; letter < 256; ++letter) {
    const auto entry = static_cast<std::uint64_t>(entry_of(letter));
    table.initial.push_back({table.initial.size() * stride * 8,
                             false,
                             {ir::Operand::Kind::constant, element, 0, entry}});
  }
  const ir::Operand middle{ir::Operand::Kind::global, pointer, add_global(program, table),
                           128 * stride};
  return_address(program, function,
                 add_global(program, {.type = pointer,
                                      .bytes = program.types[pointer].bytes,
                                      .is_const = true,
                                      .is_hidden = true,
                                      .initial = {{0, false, middle}}}));
}

template <bool kBigEndian>
int class_bits(int letter) {
  int bits = 0;
  int bit = kBigEndian ? 0 : 8;
  for (const auto& each : character_classes()) {
    if (letter >= 0 && each.second(letter) != 0) bits |= 1 << bit;
    bit = (bit + 1) % 16;
  }
  return bits;
}

}  // namespace

std::optional<Value> call_library(const ir::Function& function, LibraryCall call) {
  const Model* model = model_of(function);
  if (model == nullptr || call.arguments.size() < model->arguments) return {};
  return model->run(call);
}

bool can_stub(const ir::Function& function) {
  // A test itself needs some of these, and a stub of the others would derail the program.
  static const std::set<std::string> kept = {"fork", "waitpid", "setjmp", "longjmp", "siglongjmp"};
  const bool is_internal = function.symbol.starts_with('_') || kept.contains(function.symbol);
  return function.is_external && model_of(function) == nullptr &&
         !(function.is_system && is_internal);
}

void add_library_data(ir::Program& program) {
  for (ir::Global& global : program.globals) {
    const bool is_stream =
        global.symbol == "stdin" || global.symbol == "stdout" || global.symbol == "stderr";
    if (!global.is_external || !global.is_system ||
        !(is_stream || global.symbol.starts_with('_'))) {
      continue;
    }
    global.is_external = false;
    global.is_const = true;
    global.is_initial_known = is_stream;
    global.initial = {{0, false, {ir::Operand::Kind::constant, program.byte_type, 0, 1}}};
  }
  for (ir::Function& function : program.functions) {
    if (!function.blocks.empty()) continue;
    if (function.symbol == "__errno_location" || function.symbol == "__errno") {
      const std::uint32_t number =
          program.types[program.types[function.type].target.type].target.type;
      return_address(
          program, function,
          add_global(program,
                     {.name = "errno", .type = number, .bytes = program.types[number].bytes}));
    } else if (function.symbol == "__ctype_b_loc") {
      add_character_table(program, function,
                          program.big_endian ? class_bits<true> : class_bits<false>);
    } else if (function.symbol == "__ctype_tolower_loc") {
      add_character_table(program, function, ::tolower);
    } else if (function.symbol == "__ctype_toupper_loc") {
      add_character_table(program, function, ::toupper);
    }
  }
}

}  // namespace mcdc::generate
