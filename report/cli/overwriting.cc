#include "cli/overwriting.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>

#include "model/error.h"

namespace mcdc::cli {

void refuse_input_as_output(std::string_view option, const std::string& path) {
  constexpr std::array<std::string_view, 19> kInputExtensions{
      ".c",   ".cc",  ".cpp", ".cxx",  ".c++", ".h",  ".hh",   ".hpp",  ".hxx", ".inc",
      ".inl", ".ipp", ".tcc", ".cppm", ".d",   ".rs", ".gcno", ".gcda", ".toml"};
  std::error_code missing;
  const std::string extension =
      boost::to_lower_copy(std::filesystem::canonical(path, missing).extension().string());
  if (std::count(kInputExtensions.begin(), kInputExtensions.end(), extension) == 0) return;
  throw Error(ExitStatus::usage,
              fmt::format("--{} would overwrite {}; name the file to write after it, or - for "
                          "standard output",
                          option, path));
}

}  // namespace mcdc::cli
