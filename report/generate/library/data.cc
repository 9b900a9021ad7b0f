#include "generate/library/data.h"

#include "generate/library/character_classes.h"

namespace mcdc::generate {
namespace {

// Gives `function` a body that returns the address of a new global.
void return_address_of(ir::Program& program, ir::Function& function, ir::Global global) {
  function.operands = {{ir::Operand::Kind::global, program.types[function.type].target.type,
                        static_cast<std::uint32_t>(program.globals.size())}};
  function.blocks = {{{{.op = ir::Op::leave, .operands = {0}}}, {}}};
  function.is_external = false;
  global.is_system = true;
  program.globals.push_back(std::move(global));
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
  for (const CharacterClass& each : kCharacterClasses) {
    if (letter >= 0 && each.is_member(letter) != 0) bits |= 1 << bit;
    bit = (bit + 1) % 16;
  }
  return bits;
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

}  // namespace

void add_library_data(ir::Program& program) {
  std::uint64_t streams = 0;  // each has its number for an address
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
    global.initial = {
        {0, false, {ir::Operand::Kind::constant, program.byte_type, 0, is_stream ? ++streams : 0}}};
  }
  for (ir::Function& function : program.functions) {
    if (!function.blocks.empty()) continue;
    if (function.symbol == "__errno_location" || function.symbol == "__errno") {
      const std::uint32_t number =
          program.types[program.types[function.type].target.type].target.type;
      return_address_of(program, function,
                        {.name = "errno", .type = number, .bytes = program.types[number].bytes});
    } else {
      define_character_table(program, function);
    }
  }
}

}  // namespace mcdc::generate
