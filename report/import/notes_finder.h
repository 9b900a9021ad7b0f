// Finds the .gcno that a dumped unit was compiled with, also in a build folder that has moved.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "read/gcov_files.h"

namespace mcdc {

struct UnitNotes {
  Gcno gcno;  // its path is absolute
  notes::Unit unit;

  // Whether the code that these notes describe wrote the data.
  bool describe(const Gcda& gcda) const;
};

class NotesFinder {
 public:
  // Looks under `folder` alone. If that is empty, it looks where the compiler wrote, then under
  // ".".
  explicit NotesFinder(std::string folder) : folder_(std::move(folder)) {}

  // `data_file` is the path in the dump. Throws Error(bad_input) if no notes describe the data.
  const UnitNotes& find(const std::string& data_file, const Gcda& gcda);

 private:
  const UnitNotes& read(const std::string& path);
  std::vector<std::string> namesakes(const std::string& compiled_path);

  std::string folder_;
  std::optional<std::multimap<std::string, std::string>> paths_by_name_;
  std::map<std::string, UnitNotes> read_;
};

}  // namespace mcdc
