// Source text as UTF-8. The plugin and the reporter must count the same columns.
#pragma once

#include <string>
#include <string_view>

namespace mcdc {

// The bytes of the character that `text` starts with; 1 if they are not valid UTF-8.
constexpr std::size_t character_size(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned lead = byte(0);
  if (lead < 0xc2 || lead > 0xf4) return 1;
  const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (text.size() < size) return 1;
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  const unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < lowest || byte(1) > highest) return 1;
  for (std::size_t at = 2; at < size; ++at) {
    if ((byte(at) & 0xc0) != 0x80) return 1;
  }
  return size;
}

constexpr std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); text.remove_prefix(character_size(text))) ++count;
  return count;
}

// Bytes that are not UTF-8 are read as Latin-1.
inline std::string to_utf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    const auto lead = static_cast<unsigned char>(text.front());
    if (size == 1 && lead >= 0x80) {
      valid += static_cast<char>(0xc0 | lead >> 6);
      valid += static_cast<char>(0x80 | (lead & 0x3f));
    } else if (size == 1) {
      valid += text.front();
    } else {
      valid += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return valid;
}

}  // namespace mcdc
