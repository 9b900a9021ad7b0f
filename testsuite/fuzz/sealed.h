// A fuzzer would never get past the checksum of the plugin's notes by itself.
#pragma once

#include <string>
#include <string_view>

#include "notes/encoding.h"

inline std::string with_checksum(std::string_view notes) {
  std::string sealed(notes);
  const std::uint64_t hash = mcdc::mix(0, notes);
  for (std::size_t byte = 0; byte < mcdc::notes::kChecksumBytes; ++byte) {
    sealed += static_cast<char>(hash >> (8 * byte));
  }
  return sealed;
}
