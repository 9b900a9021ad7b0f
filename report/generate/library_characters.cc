// The functions and tables of <ctype.h>.
#include <cctype>

#include "generate/library_models.h"

namespace mcdc::generate {
namespace {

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
  const ir::Operand middle{ir::Operand::Kind::global, pointer,
                           static_cast<std::uint32_t>(program.globals.size()), 128 * stride};
  program.globals.push_back(std::move(table));
  return_address_of(program, function,
                    {.type = pointer,
                     .bytes = program.types[pointer].bytes,
                     .is_const = true,
                     .is_hidden = true,
                     .initial = {{0, false, middle}}});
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

void define_character_table(ir::Program& program, ir::Function& function) {
  if (function.symbol == "__ctype_b_loc") {
    add_character_table(program, function,
                        program.big_endian ? class_bits<true> : class_bits<false>);
  } else if (function.symbol == "__ctype_tolower_loc") {
    add_character_table(program, function, ::tolower);
  } else if (function.symbol == "__ctype_toupper_loc") {
    add_character_table(program, function, ::toupper);
  }
}

}  // namespace mcdc::generate
