// A 64-bit hash that is the same on every host, because its values are stored.
#pragma once

#include <cstdint>
#include <string_view>

namespace mcdc {

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  // Scrambled before the value goes in, or equal arguments would cancel.
  hash = (hash + 1) * 0x9e3779b97f4a7c15;
  hash = (hash ^ (hash >> 29) ^ value) * 0xbf58476d1ce4e5b9;
  return hash ^ (hash >> 32);
}

constexpr std::uint64_t mix(std::uint64_t hash, std::string_view bytes) {
  hash = mix(hash, bytes.size());
  std::uint64_t word = 0;
  std::size_t count = 0;
  for (const char byte : bytes) {
    word = word << 8 | static_cast<unsigned char>(byte);
    if (++count % 8 == 0) hash = mix(hash, word);
  }
  return mix(hash, word);
}

}  // namespace mcdc
