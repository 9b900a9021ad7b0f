#include "read/records.h"

#include <fmt/core.h>

#include <array>
#include <fstream>

namespace mcdc {

std::optional<GcovHeader> parse_header(std::string_view bytes, std::uint32_t magic) {
  for (const bool big_endian : {false, true}) {
    WordReader words(bytes, big_endian);
    if (words.word() != magic) continue;
    const GcovHeader header{big_endian, words.word(), words.word(), words.word()};
    if (!words.overran()) return header;
  }
  return {};
}

std::optional<GcovHeader> peek_header(const std::string& path) {
  std::array<char, kHeaderBytes> start{};
  if (!std::ifstream(path, std::ios::binary).read(start.data(), start.size())) return {};
  const std::string_view bytes(start.data(), start.size());
  const std::optional<GcovHeader> header = parse_header(bytes, kGcnoMagic);
  return header ? header : parse_header(bytes, kGcdaMagic);
}

// The first character counts tens of the major version from 'A'; two digits follow.
std::string GcovHeader::gcc_version() const {
  const auto digit = [&](unsigned shift, char zero) {
    return static_cast<int>(version >> shift & 0xff) - zero;
  };
  return fmt::format("{}.{}", 10 * digit(24, 'A') + digit(16, '0'), digit(8, '0'));
}

}  // namespace mcdc
