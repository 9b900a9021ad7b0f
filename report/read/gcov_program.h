// Choosing and running gcov.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "read/survey.h"

namespace mcdc {

class GcovFinder {
 public:
  // `option` is the --gcov argument, or empty.
  explicit GcovFinder(std::string option);

  // The one that was named, or else the first on PATH of the object's version. Throws if none is.
  const std::string& program_for(const Object& object);

 private:
  std::string named_;
  std::map<std::pair<std::uint32_t, std::string>, std::string> found_;  // by version and target
};

// gcov's JSON for each of `notes_files`, a line each. `objects` are those that they stand for.
// Throws an Error that tells a wrong gcov from a failing one.
std::string run_gcov(const std::string& program, const std::vector<std::string>& notes_files,
                     const std::vector<const Object*>& objects, bool with_branches);

}  // namespace mcdc
