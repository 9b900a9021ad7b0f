// Reading files, and writing them whole or not at all.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

// Files that appear together at `commit`, each whole. Without it, as after an error or an
// interrupt, nothing changes. Missing folders are made. Failures throw Error(cannot_write).
class Outputs {
 public:
  Outputs() = default;
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // The path "-" is standard output. Several threads may add at once.
  void add(const std::string& path, std::string_view bytes);
  void add(const std::string& path, std::string&& bytes);
  void commit();

 private:
  struct Staged {
    std::string path;
    std::string temporary;  // empty for a stream or a device, which cannot be replaced
    std::string bytes;      // for those alone
  };

  std::mutex mutex_;
  std::vector<Staged> staged_;
};

// One such file, or standard output for "-".
void write_output(const std::string& path, std::string_view bytes);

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
