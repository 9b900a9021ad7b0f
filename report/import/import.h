// From captured logs to .gcda files.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace mcdc {

struct ImportOptions {
  std::vector<std::string> logs;  // "-" is standard input
  std::string build_folder;       // empty: where the compiler wrote, or else under "."
  std::string test;               // the name for dumps that carry none
  bool skip_damaged = false;
};

struct Imported {
  std::size_t dumps = 0;
  std::size_t data_files = 0;
};

// Adds every dump to the data files, or throws Error and changes none.
Imported import_logs(const ImportOptions& options);

}  // namespace mcdc
