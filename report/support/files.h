// Reading files.
#pragma once

#include <optional>
#include <string>

namespace mcdc {

// Throws Error(bad_input), which names the file and the cause.
std::string read_file(const std::string& path);
std::optional<std::string> read_file_if_readable(const std::string& path);

// Notes and reports spell each path in UTF-8. This gives back the Latin-1 bytes of those names in
// it that are not on disk as they stand.
std::string spelled_on_disk(const std::string& path);

// Reads parts of a file. Failures throw as those of read_file do.
class FileSlices {
 public:
  explicit FileSlices(const std::string& path);
  FileSlices(const FileSlices&) = delete;
  FileSlices& operator=(const FileSlices&) = delete;
  ~FileSlices();

  // Fewer bytes if the file ends first.
  std::string read(std::size_t offset, std::size_t count) const;
  std::string read_from(std::size_t offset) const;

 private:
  std::string path_;
  int descriptor_;
};

}  // namespace mcdc
