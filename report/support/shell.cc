#include "support/shell.h"

#include <algorithm>
#include <cctype>
#include <string_view>

namespace mcdc {

std::string shell_words(const std::vector<std::string>& words) {
  const auto is_plain = [](unsigned char byte) {
    return byte >= 0x80 || std::isalnum(byte) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char character : word)
      line += character == '\'' ? "'\\''" : std::string(1, character);
    line += '\'';
  }
  return line;
}

}  // namespace mcdc
