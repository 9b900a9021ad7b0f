// What the library functions do, by name.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "generate/library.h"

namespace mcdc::generate {

inline constexpr unsigned kResultBits = 64;

struct Model {
  std::size_t arguments = 0;
  std::function<Value(LibraryCall&)> run;
};
using Models = std::map<std::string, Model, std::less<>>;

inline Value whole_number(std::uint64_t number) { return constant(number, kResultBits); }

void add_text_models(Models& models);
void add_character_models(Models& models);
void add_number_models(Models& models);
void add_atomic_models(Models& models);

// Gives a body to one of the functions behind glibc's <ctype.h> macros. Any other stays as it is.
void define_character_table(ir::Program& program, ir::Function& function);

// Gives `function` a body that returns the address of a new global.
void return_address_of(ir::Program& program, ir::Function& function, ir::Global global);

}  // namespace mcdc::generate
