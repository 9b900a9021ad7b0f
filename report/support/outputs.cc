#include "support/outputs.h"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <random>

#include "model/error.h"
#include "support/c_file.h"
#include "support/interrupt.h"

namespace mcdc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string& path, const std::error_code& cause) {
  throw Error(ExitStatus::cannot_write,
              fmt::format("cannot write {}: {}", path == "-" ? "to standard output" : path,
                          cause.message()));
}

void write_all(std::FILE* file, std::string_view bytes, const std::string& path) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) {
    cannot_write(path, last_error());
  }
}

void write_and_flush(std::FILE* file, const auto& pieces, const std::string& path) {
  if (file == nullptr) cannot_write(path, last_error());
  for (const std::string_view piece : pieces) write_all(file, piece, path);
  if (std::fflush(file) != 0) cannot_write(path, last_error());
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

Outputs::~Outputs() {
  for (const Staged& file : staged_) remove_leftover(file.temporary);
}

void Outputs::add(const std::string& path, std::string bytes) {
  add(
      path, [&](const LongText& text) { text.add(std::move(bytes)); }, 1);
}

void Outputs::add(const std::string& path, const LongTextWriter& write, unsigned jobs) {
  std::error_code failure;
  const fs::file_status existing = path == "-" ? fs::file_status() : fs::status(path, failure);
  if (fs::is_directory(existing)) cannot_write(path, make_error_code(std::errc::is_a_directory));
  if (path == "-" || path == "/dev/stdout" || fs::is_other(existing)) {
    std::vector<std::string> pieces;
    write(LongText([&](std::string piece) { pieces.push_back(std::move(piece)); }, jobs));
    const std::lock_guard lock(mutex_);
    staged_.push_back({path == "/dev/stdout" ? "-" : path, "", std::move(pieces)});
    return;
  }
  // A symbolic link stays, and its target is replaced.
  const fs::path target = fs::weakly_canonical(fs::current_path() / path, failure);
  if (!failure) fs::create_directories(target.parent_path(), failure);
  if (failure) cannot_write(path, failure);
  const std::string temporary = target.parent_path() / temporary_name();
  CFile file;
  {
    const std::scoped_lock lock(mutex_, leftovers().mutex);
    file.reset(std::fopen(temporary.c_str(), "wbxe"));
    if (!file) cannot_write(path, last_error());
    leftovers().paths.insert(temporary);
    staged_.push_back({target, temporary, {}});
  }
  if (fs::exists(existing)) fs::permissions(temporary, existing.permissions(), failure);
  write(LongText([&](const std::string& piece) { write_all(file.get(), piece, path); }, jobs));
  if (std::fclose(file.release()) != 0) cannot_write(path, last_error());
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
      write_and_flush(stdout, file.pieces, file.path);
    } else if (file.temporary.empty()) {
      write_and_flush(CFile(std::fopen(file.path.c_str(), "wbe")).get(), file.pieces, file.path);
    }
  }
  staged_.clear();
}

void write_output(const std::string& path, std::string bytes) {
  Outputs outputs;
  outputs.add(path, std::move(bytes));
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
  CFile file;
  {
    // An interrupt must not find the folder refilled as it empties it.
    const std::lock_guard lock(leftovers().mutex);
    file.reset(std::fopen(path.c_str(), "wbe"));
  }
  write_and_flush(file.get(), std::array{bytes}, path);
  return path;
}

}  // namespace mcdc
