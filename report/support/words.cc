#include "support/words.h"

#include <fmt/core.h>

#include <algorithm>

namespace mcdc {

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction,
                   std::size_t most) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  const std::size_t leading = items.size() > most ? most - 1 : items.size() - 1;
  std::string list = items.front();
  for (std::size_t index = 1; index < leading; ++index) list.append(", ").append(items[index]);
  list.append(" ").append(conjunction).append(" ");
  return list +
         (items.size() > most ? fmt::format("{} more", items.size() - leading) : items.back());
}

bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const char byte : text) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  return line;
}

}  // namespace mcdc
