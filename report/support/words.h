// Small pieces of English, and of handling text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mcdc {

// "1 file", "2 files"
std::string counted(std::uint64_t count, std::string_view noun);

// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and",
                   std::size_t most = 8);

bool is_ascii(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

// Control characters become spaces.
std::string one_line(std::string_view text);

}  // namespace mcdc
