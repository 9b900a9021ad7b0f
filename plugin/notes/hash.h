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
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    // Spelled out, this compiles to one load.
    const auto at = [&](unsigned index) {
      return std::uint64_t{static_cast<unsigned char>(bytes[index])} << (56 - 8 * index);
    };
    word = at(0) | at(1) | at(2) | at(3) | at(4) | at(5) | at(6) | at(7);
    hash = mix(hash, word);
  }
  for (const char byte : bytes) word = word << 8 | static_cast<unsigned char>(byte);
  return mix(hash, word);
}

}  // namespace mcdc
