// gcov works on one processor, keeps all that it reads, and reports on every source. So it is given
// a large object in parts, without the functions that add nothing to our report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace mcdc {

// A function is kept if it is wanted, and starts or has code in a source that is.
struct GcnoFilter {
  std::function<bool(const std::string& path)> wants_source = [](const auto&) { return true; };
  std::function<bool(std::uint32_t ident)> wants_function = [](auto) { return true; };
};

struct SplitGcno {
  struct Part {
    std::string bytes;  // a .gcno file
    std::vector<std::uint32_t> idents;
  };

  std::vector<Part> parts;
  // The parts name each source by its index here. gcov copies that name for every block.
  std::vector<std::string> sources;
};

// Aims for at least `least_parts`, of about equal size. Functions that share a line of a wanted
// source stay together and in order, so gcov says of that line just what it would for the whole.
// `bytes` must start with the header of a .gcno; damage after that is for parse_gcno to report.
SplitGcno split_gcno(std::string_view bytes, std::size_t least_parts,
                     const GcnoFilter& filter = {});

}  // namespace mcdc
