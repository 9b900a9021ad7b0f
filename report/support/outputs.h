// Writing files whole or not at all.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "support/long_text.h"

namespace mcdc {

// Files that appear together at `commit`, each whole. Without it, as after an error or an
// interrupt, nothing changes. Missing folders are made. Failures throw Error(cannot_write).
class Outputs {
 public:
  Outputs() = default;
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // The path "-" is standard output. Several threads may add at once.
  void add(const std::string& path, std::string bytes);
  void add(const std::string& path, const LongTextWriter& write, unsigned jobs);
  void commit();

 private:
  struct Staged {
    std::string path;
    std::string temporary;            // empty for a stream or a device, which cannot be replaced
    std::vector<std::string> pieces;  // for those alone
  };

  std::mutex mutex_;
  std::vector<Staged> staged_;
};

// One such file, or standard output for "-".
void write_output(const std::string& path, std::string bytes);

// A new folder under $TMPDIR that goes with this object, or at an interrupt.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

  // Returns the new file's path. Throws Error(cannot_write).
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace mcdc
