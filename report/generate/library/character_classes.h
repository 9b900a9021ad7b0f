// The classes of <ctype.h>. This program never leaves the "C" locale.
#pragma once

#include <array>
#include <cctype>

namespace mcdc::generate {

struct CharacterClass {
  const char* name;
  int (*is_member)(int);
};

// In the order of glibc's bits.
inline constexpr std::array<CharacterClass, 12> kCharacterClasses{{{"isupper", ::isupper},
                                                                   {"islower", ::islower},
                                                                   {"isalpha", ::isalpha},
                                                                   {"isdigit", ::isdigit},
                                                                   {"isxdigit", ::isxdigit},
                                                                   {"isspace", ::isspace},
                                                                   {"isprint", ::isprint},
                                                                   {"isgraph", ::isgraph},
                                                                   {"isblank", ::isblank},
                                                                   {"iscntrl", ::iscntrl},
                                                                   {"ispunct", ::ispunct},
                                                                   {"isalnum", ::isalnum}}};

}  // namespace mcdc::generate
