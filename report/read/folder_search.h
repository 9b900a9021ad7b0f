// Searching a tree of folders for notes and data.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mcdc {

inline constexpr std::string_view kNotesSuffix = ".gcno";
inline constexpr std::string_view kDataSuffix = ".gcda";

// Paths are absolute, without symbolic links, and in order.
struct FoundFiles {
  std::vector<std::string> notes;
  std::map<std::string, std::string> data;  // the test name of each
};

// `folder` is as paths::real gives it. One that cannot be searched gets a warning.
FoundFiles search_folder(const std::string& folder);

// The test name of the data in a folder, from the nearest kTestNameFile; empty if there is none.
std::string inherited_test_name(std::string_view folder);

}  // namespace mcdc
