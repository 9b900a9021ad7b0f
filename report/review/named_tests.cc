#include "review/named_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "model/error.h"
#include "notes/hash.h"
#include "notes/utf8.h"
#include "read/discover.h"
#include "support/outputs.h"

namespace mcdc::review {

std::string make_test_folder(const std::string& parent, const std::string& name) {
  constexpr std::size_t kReadableCharacters = 60;
  if (name.find_first_not_of(' ') == std::string::npos ||
      std::any_of(name.begin(), name.end(), [](unsigned char byte) { return byte < ' '; })) {
    throw Error(ExitStatus::usage, "a test's name must be one line of text");
  }
  // The hash keeps apart names that differ only in what a folder's name leaves out.
  std::string readable = name.substr(0, kReadableCharacters);
  std::replace_if(
      readable.begin(), readable.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; },
      '_');
  const std::filesystem::path folder =
      std::filesystem::absolute(parent) / fmt::format("{}-{:016x}", readable, mix(0, name));
  write_output(folder / kTestNameFile, to_utf8(name) + '\n');
  return folder.lexically_normal();
}

}  // namespace mcdc::review
