#include "import/notes_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "model/error.h"
#include "read/discover.h"
#include "support/files.h"

namespace mcdc {
namespace {

std::size_t shared_ending(const std::string& left, const std::string& right) {
  return std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first -
         left.rbegin();
}

// Windows separates folders with '\', and -fprofile-dir with '#'.
std::string name_without_folders(const std::string& path) {
  return path.substr(path.find_last_of("/\\#") + 1);
}

}  // namespace

bool UnitNotes::describe(const Gcda& gcda) const {
  try {
    check_belongs(gcda, gcno, unit);
    return true;
  } catch (const Error&) {
    return false;
  }
}

const UnitNotes& NotesFinder::find(const std::string& data_file, const Gcda& gcda) {
  const std::string compiled_path = std::filesystem::path(data_file).replace_extension(".gcno");
  std::string other_build;
  const auto fits = [&](const std::string& path) {
    const std::optional<GcovHeader> header = peek_header(path);
    if (header && other_build.empty()) other_build = path;
    return header && header->stamp == gcda.header.stamp && read(path).describe(gcda);
  };
  if (folder_.empty() && fits(compiled_path)) return read(compiled_path);
  for (const std::string& path : namesakes(compiled_path)) {
    if (fits(path)) return read(path);
  }
  throw Error(ExitStatus::bad_input,
              other_build.empty()
                  ? fmt::format("the dump is from firmware built with {}, which is not here; name "
                                "that firmware's build folder with --build",
                                compiled_path)
                  : fmt::format("the dump is from other firmware than {} describes; load the "
                                "present build on the target and run it again",
                                other_build));
}

const UnitNotes& NotesFinder::read(const std::string& path) {
  if (const auto found = read_.find(path); found != read_.end()) return found->second;
  UnitNotes parsed;
  parsed.gcno = parse_gcno(read_file(path), std::filesystem::canonical(path));
  // Reports complain of an object built without the plugin, unless their filters leave it out.
  if (!parsed.gcno.encoded_notes.empty()) parsed.unit = read_notes(parsed.gcno);
  return read_[path] = std::move(parsed);
}

// The .gcno files with that name, the most alike in path first.
std::vector<std::string> NotesFinder::namesakes(const std::string& compiled_path) {
  if (!paths_by_name_) {
    paths_by_name_.emplace();
    for (const std::string& path : find_notes_files(folder_.empty() ? "." : folder_)) {
      paths_by_name_->emplace(name_without_folders(path), path);
    }
  }
  std::vector<std::string> paths;
  const auto [first, last] = paths_by_name_->equal_range(name_without_folders(compiled_path));
  for (auto entry = first; entry != last; ++entry) paths.push_back(entry->second);
  std::stable_sort(paths.begin(), paths.end(), [&](const auto& left, const auto& right) {
    return shared_ending(left, compiled_path) > shared_ending(right, compiled_path);
  });
  return paths;
}

}  // namespace mcdc
