// A token as the parser saw it, with what it takes to lead back to the text that the user wrote.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "notes/hash.h"
#include "source/symbol.h"

namespace mcdc::source {

// Token indices, the end excluded.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin >= end; }
  bool contains(std::uint32_t token) const { return begin <= token && token < end; }
  bool contains(Span inner) const { return begin <= inner.begin && inner.end <= end; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  bool operator==(const Span&) const = default;
};

struct MacroDefinition {
  struct Part {
    std::string text;
    Symbol symbol = Symbol::other;
    std::uint64_t location = 0;  // the compiler's
    int parameter = -1;
    bool space_before = false;
    bool stringified = false;
    bool pastes_next = false;
  };

  std::string name;
  std::string path;
  std::uint32_t line = 0;
  std::uint32_t parameters = 0;
  bool function_like = false;
  bool variadic = false;
  bool system = false;
  std::vector<Part> body;
};

struct Invocation;

struct Token {
  std::string_view text;
  Symbol symbol = Symbol::other;
  bool space_before = false;
  bool system = false;      // spelled by a macro of a system header
  std::uint32_t order = 0;  // within the outermost expansion that it is part of
  Span use;                 // in the file: itself, or the use of the macro whose body spells it
  // Equal to what `key_in_expansion` makes of the compiler's location of it.
  std::uint64_t key = 0;
  std::uint64_t place = 0;  // like the key, but the same in every compilation
  const MacroDefinition* spelled_in = nullptr;
  const Invocation* opens = nullptr;  // the outermost expansion that starts with it
};

struct Invocation {
  const MacroDefinition* macro = nullptr;
  std::vector<Token> tokens;   // the name and the arguments
  std::uint32_t size = 0;      // of its expansion
  const char* last = nullptr;  // the text of the last token of that, to tell that it is still whole
  const Invocation* inner = nullptr;  // the next one in, if it starts with the same token
};

// Eight neighbours get nearby keys, so that a large table by key misses the cache less often.
constexpr std::uint64_t key_in_file(std::uint32_t index) {
  return mix(1, index / 8) ^ (index % 8 * 2);
}

// `argument` is the key that the token had in the macro's argument, or 0 if the body spells it.
constexpr std::uint64_t key_in_expansion(std::uint64_t name, std::uint64_t location_in_body,
                                         std::uint64_t argument) {
  return mix(mix(name, location_in_body), argument);
}

}  // namespace mcdc::source
