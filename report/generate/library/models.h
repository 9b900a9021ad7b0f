// What the library functions do, by name.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "generate/library/library.h"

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

}  // namespace mcdc::generate
