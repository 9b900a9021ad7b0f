// Where the data of a named test goes.
#pragma once

#include <string>

namespace mcdc::review {

inline constexpr const char* kDefaultTestsFolder = "mcdc-tests";

// Makes the test's folder under `parent`, labels it, and returns its absolute path. A .gcda belongs
// at that path followed by its own absolute path, as with GCOV_PREFIX. Throws Error(usage) for a
// name that is empty or not one line.
std::string make_test_folder(const std::string& parent, const std::string& name);

}  // namespace mcdc::review
