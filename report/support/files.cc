#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "model/error.h"
#include "notes/utf8.h"
#include "support/c_file.h"
#include "support/words.h"

namespace mcdc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_read(const std::string& path) {
  throw Error(ExitStatus::bad_input,
              fmt::format("cannot read {}: {}", path, last_error().message()));
}

}  // namespace

std::optional<std::string> read_file_if_readable(const std::string& path) {
  const CFile file(std::fopen(path.c_str(), "rbe"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) return {};
  // With room to spare, the JSON parser need not copy it. A pipe has no size, so that may not do.
  constexpr std::size_t kSpareBytes = 128;
  std::string bytes((S_ISREG(status.st_mode) ? status.st_size : 0) + kSpareBytes, 0);
  std::size_t size = 0;
  while ((size += std::fread(&bytes[size], 1, bytes.size() - size, file.get())) == bytes.size()) {
    bytes.resize(2 * size);
  }
  if (std::ferror(file.get()) != 0) return {};
  bytes.resize(size);
  return bytes;
}

std::string read_file(const std::string& path) {
  std::optional<std::string> bytes = read_file_if_readable(path);
  if (!bytes) cannot_read(path);
  return std::move(*bytes);
}

std::string spelled_on_disk(const std::string& path) {
  if (is_ascii(path)) return path;
  fs::path found;
  for (const fs::path& name : fs::path(path)) {
    const fs::path folder = found.empty() ? "." : found;
    found /= name;
    std::error_code failure;
    if (is_ascii(name.native()) || fs::exists(fs::symlink_status(found, failure))) continue;
    for (fs::directory_iterator entry(folder, failure); !failure && entry != end(entry);
         entry.increment(failure)) {
      const fs::path other = entry->path().filename();
      if (to_utf8(other.native()) == name.native()) found.replace_filename(other);
    }
  }
  return found;
}

FileSlices::FileSlices(const std::string& path)
    : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) cannot_read(path_);
}

FileSlices::~FileSlices() { close(descriptor_); }

std::string FileSlices::read(std::size_t offset, std::size_t count) const {
  std::string bytes(count, 0);
  const ssize_t size = pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset));
  if (size < 0) cannot_read(path_);
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

std::string FileSlices::read_from(std::size_t offset) const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) cannot_read(path_);
  return read(offset, std::max(offset, static_cast<std::size_t>(status.st_size)) - offset);
}

}  // namespace mcdc
