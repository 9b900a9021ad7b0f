// gcov works on one processor, so a large object is given to it in parts.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "read/gcov_files.h"

namespace mcdc {

// Up to `count` .gcno files of about equal size, each with some of the functions. Those that share
// a line stay together, so gcov says of each line just what it would have said for the whole.
// `bytes` are those of a file that parse_gcno accepts.
std::vector<std::string> split_gcno(std::string_view bytes, std::size_t count);

// A .gcno file with only those of its functions that `kept` has.
std::string excerpt_gcno(std::string_view bytes, const std::vector<Gcno::Function>& kept);

}  // namespace mcdc
