#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

#include "model/error.h"
#include "notes/utf8.h"
#include "support/interrupt.h"
#include "support/words.h"

namespace mcdc {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { (void)std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void cannot_read(const std::string& path) {
  throw Error(ExitStatus::bad_input,
              fmt::format("cannot read {}: {}", path, last_error().message()));
}

[[noreturn]] void cannot_write(const std::string& path, const std::error_code& cause) {
  throw Error(ExitStatus::cannot_write,
              fmt::format("cannot write {}: {}", path == "-" ? "to standard output" : path,
                          cause.message()));
}

void write_all(std::FILE* file, std::string_view bytes, const std::string& path) {
  if (file == nullptr ||
      (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) ||
      std::fflush(file) != 0) {
    cannot_write(path, last_error());
  }
}

void remove_leftover(const std::string& path) {
  const std::lock_guard lock(leftovers().mutex);
  std::error_code ignored;
  if (leftovers().paths.erase(path) != 0) fs::remove_all(path, ignored);
}

// Unique also among containers that share a folder, whose process numbers may be the same.
std::string temporary_name() {
  static const unsigned kRun = std::random_device()();
  static std::atomic<unsigned> count;
  return fmt::format(".gcov-mcdc-{:x}-{}", kRun, count++);
}

}  // namespace

std::optional<std::string> read_file_if_readable(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) return {};
  // A pipe has no size, so the buffer may have to grow.
  std::string bytes(S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) + 1 : 1, 0);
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

Outputs::~Outputs() {
  for (const Staged& file : staged_) remove_leftover(file.temporary);
}

void Outputs::add(const std::string& path, std::string_view bytes) {
  std::error_code failure;
  const fs::file_status existing = path == "-" ? fs::file_status() : fs::status(path, failure);
  if (fs::is_directory(existing)) cannot_write(path, make_error_code(std::errc::is_a_directory));
  if (path == "-" || path == "/dev/stdout" || fs::is_other(existing)) {
    const std::lock_guard lock(mutex_);
    staged_.push_back({path == "/dev/stdout" ? "-" : path, "", std::string(bytes)});
    return;
  }
  // A symbolic link stays, and its target is replaced.
  const fs::path target = fs::weakly_canonical(fs::current_path() / path, failure);
  if (!failure) fs::create_directories(target.parent_path(), failure);
  if (failure) cannot_write(path, failure);
  const std::string temporary = target.parent_path() / temporary_name();
  File file;
  {
    const std::scoped_lock lock(mutex_, leftovers().mutex);
    file.reset(std::fopen(temporary.c_str(), "wbxe"));
    if (!file) cannot_write(path, last_error());
    leftovers().paths.insert(temporary);
    staged_.push_back({target, temporary, ""});
  }
  if (fs::exists(existing)) fs::permissions(temporary, existing.permissions(), failure);
  write_all(file.get(), bytes, path);
  if (std::fclose(file.release()) != 0) cannot_write(path, last_error());
}

void Outputs::add(const std::string& path, std::string&& bytes) {
  if (path != "-") return add(path, std::string_view(bytes));
  const std::lock_guard lock(mutex_);
  staged_.push_back({path, "", std::move(bytes)});
}

void Outputs::commit() {
  {
    const std::lock_guard lock(leftovers().mutex);
    for (const Staged& file : staged_) {
      if (file.temporary.empty()) continue;
      if (std::rename(file.temporary.c_str(), file.path.c_str()) != 0) {
        cannot_write(file.path, last_error());
      }
      leftovers().paths.erase(file.temporary);
    }
  }
  // Streams come last: a reader that leaves early ends this program.
  for (const Staged& file : staged_) {
    if (file.path == "-") {
      write_all(stdout, file.bytes, file.path);
    } else if (file.temporary.empty()) {
      write_all(File(std::fopen(file.path.c_str(), "wbe")).get(), file.bytes, file.path);
    }
  }
  staged_.clear();
}

void write_output(const std::string& path, std::string_view bytes) {
  if (path == "-") return write_all(stdout, bytes, path);
  Outputs outputs;
  outputs.add(path, bytes);
  outputs.commit();
}

ScratchFolder::ScratchFolder() {
  std::error_code failure;
  const fs::path parent = fs::temp_directory_path(failure);
  if (failure) cannot_write("in $TMPDIR", failure);
  path_ = fs::absolute(parent) / "gcov-mcdc-XXXXXX";
  const std::lock_guard lock(leftovers().mutex);
  if (mkdtemp(path_.data()) == nullptr) cannot_write(path_, last_error());
  leftovers().paths.insert(path_);
}

ScratchFolder::~ScratchFolder() { remove_leftover(path_); }

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::string path = fmt::format("{}/{}", path_, name);
  File file;
  {
    // An interrupt must not find the folder refilled as it empties it.
    const std::lock_guard lock(leftovers().mutex);
    file.reset(std::fopen(path.c_str(), "wbe"));
  }
  write_all(file.get(), bytes, path);
  return path;
}

}  // namespace mcdc
