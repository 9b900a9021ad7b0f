#include "read/discover.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_map>

#include "model/error.h"
#include "notes/utf8.h"
#include "read/gcov_files.h"
#include "read/paths.h"
#include "support/files.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

constexpr std::string_view kNotesSuffix = ".gcno";
constexpr std::string_view kDataSuffix = ".gcda";

std::string with_suffix(std::string path, std::string_view suffix) {
  return path.replace(path.size() - suffix.size(), suffix.size(), suffix);
}

// What CMake and Autoconf compile, with the user's flags, to learn about the compiler.
bool is_configure_probe(std::string_view path) {
  const std::string_view name = paths::base_name(path);
  return name == "conftest.gcno" || name == "conftest.gcda" || name.starts_with("a-conftest.") ||
         (path.find("/CMakeFiles/") != std::string_view::npos &&
          (name.starts_with("CompilerId") || name == "CMakeTmp" || name == "CMakeScratch"));
}

std::optional<std::string> test_name_in(const std::string& folder) {
  const std::string path = paths::join(folder, kTestNameFile);
  if (!paths::is_file(path)) return {};
  const std::string text = read_file(path);
  return to_utf8(text.substr(0, text.find_first_of("\r\n")));
}

std::string inherited_test_name(std::string_view folder) {
  for (const std::string& ancestor : paths::ancestors(folder)) {
    if (std::optional<std::string> name = test_name_in(ancestor)) return *name;
  }
  return {};
}

struct FoundFiles {
  std::set<std::string> notes;
  std::map<std::string, std::string> data;  // the test name of each
  std::set<std::string> folders;            // symbolic links may lead to one twice

  // `folder` has no symbolic link in it.
  void search(const std::string& folder, std::string test) {
    if (!folders.insert(folder).second) return;
    std::vector<std::string> below;
    std::vector<std::string> data_here;
    std::error_code failure;
    std::filesystem::directory_iterator entry(folder, failure);
    for (; !failure && entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
      const std::string& found = entry->path().native();
      const std::string_view name = paths::base_name(found);
      if (name == ".git" || is_configure_probe(found)) continue;
      std::error_code dangling;
      const auto resolved = [&] {
        return entry->is_symlink(dangling) ? paths::real(found) : found;
      };
      if (entry->is_directory(dangling)) {
        std::string target = resolved();
        if (!paths::within(target, folder)) below.push_back(std::move(target));
      } else if (name.ends_with(kNotesSuffix)) {
        notes.insert(resolved());
      } else if (name.ends_with(kDataSuffix)) {
        data_here.push_back(resolved());
      } else if (name == kTestNameFile) {
        test = test_name_in(folder).value_or(test);
      }
    }
    if (failure) warn(fmt::format("cannot search {}: {}", paths::shown(folder), failure.message()));
    for (const std::string& path : data_here) data.emplace(path, test);
    std::sort(below.begin(), below.end());
    for (const std::string& path : below) search(path, test);
  }
};

// -fprofile-dir spells a whole path as one name, with # for / and ^ for `..`.
std::string unmangled(std::string path) {
  std::replace(path.begin(), path.end(), '#', '/');
  for (std::size_t at = 0; (at = path.find("/^/", at)) != std::string::npos;) {
    path.replace(at, 3, "/../");
  }
  return paths::normal(path);
}

class Discovery {
 public:
  Inputs run(const std::vector<std::string>& where) {
    for (const std::string& argument : where) take(argument);
    if (arguments_ == 0) take(".");
    // Trees of data alone, as GCOV_PREFIX makes them, go with the notes in the current folder.
    if (objects_.empty() && searched_folder_) {
      for (const std::string& path : find_notes_files(".")) add_object(path);
    }
    for (const auto& [path, test] : data_) {
      const std::string beside = with_suffix(path, kNotesSuffix);
      if (objects_.contains(beside)) {
        add_object(beside).data.push_back({path, test});
      } else if (paths::is_file(beside)) {
        add_object(paths::real(beside)).data.push_back({path, test});
      } else {
        strays_.push_back({path, test});
      }
    }
    for (const DataFile& data : strays_) place_stray(data);
    for (auto& [path, object] : objects_) inputs_.objects.push_back(std::move(object));
    return std::move(inputs_);
  }

 private:
  ObjectFiles& add_object(const std::string& path) {
    return objects_.try_emplace(path, ObjectFiles{path, {}, arguments_}).first->second;
  }

  void add_data_file(const std::string& path) {
    data_.emplace(path, inherited_test_name(paths::parent(path)));
  }

  void take_folder(const std::string& argument) {
    const std::string folder = paths::real(argument);
    FoundFiles found;
    found.search(folder, inherited_test_name(folder));
    if (found.notes.empty() && found.data.empty()) {
      throw Error(
          ExitStatus::bad_input,
          fmt::format("no .gcno or .gcda files in or below {}; compile with --coverage "
                      "-fplugin=mcdc.so, and name the build folder (--filter picks sources)",
                      argument == "." ? "the current folder" : argument));
    }
    for (const std::string& path : found.notes) add_object(path);
    data_.merge(found.data);
    searched_folder_ = true;
  }

  void take(const std::string& argument) {
    const bool is_notes = argument.ends_with(kNotesSuffix);
    if (paths::is_folder(argument)) {
      take_folder(argument);
    } else if (argument.ends_with(".json")) {
      const std::string path = paths::real(argument);
      if (saved_.insert(path).second) inputs_.saved_reports.push_back(paths::shown(path));
    } else if (is_notes || argument.ends_with(kDataSuffix)) {
      const std::string path = paths::real(argument);
      if (!paths::is_file(path)) read_file(argument);  // fails, with the cause
      if (is_notes) add_object(path);
      const std::string data = with_suffix(path, kDataSuffix);
      if (paths::is_file(data)) add_data_file(data);
    } else {
      inputs_.sources.push_back(argument);
      return;
    }
    ++arguments_;
  }

  std::optional<std::uint32_t> stamp_of(const std::string& path) {
    const auto [found, added] = stamps_.try_emplace(path);
    if (added) {
      if (const std::optional<GcovHeader> header = peek_header(path)) found->second = header->stamp;
    }
    return found->second;
  }

  // The notes that a data file in another folder may belong to.
  std::vector<std::string> candidates(const std::string& wanted) {
    if (by_name_.empty()) {
      std::vector<std::string> known;
      if (!searched_folder_) known = find_notes_files(".");
      for (const auto& [path, object] : objects_) known.push_back(path);
      for (const std::string& path : known)
        by_name_[std::string(paths::base_name(path))].push_back(path);
    }
    std::vector<std::string> found = by_name_[std::string(paths::base_name(wanted))];
    // The path that the compiler gave the file may follow the prefix.
    for (std::size_t at = 0;
         (at = wanted.find('/', at + 1)) != std::string::npos && found.empty();) {
      if (paths::is_file(wanted.substr(at))) found.push_back(paths::real(wanted.substr(at)));
    }
    return found;
  }

  // If no stamp matches, the closest name takes it, and reading then says that it is stale.
  void place_stray(const DataFile& data) {
    const std::string wanted = unmangled(with_suffix(data.path, kNotesSuffix));
    const std::optional<std::uint32_t> stamp = stamp_of(data.path);
    std::string best;
    std::pair<bool, std::size_t> best_fit;
    for (const std::string& path : candidates(wanted)) {
      const std::pair fit{stamp && stamp_of(path) == stamp, paths::common_tail(path, wanted)};
      if (best.empty() || fit > best_fit) std::tie(best, best_fit) = std::pair(path, fit);
    }
    // -fprofile-note gives the notes any name.
    for (auto at = objects_.begin(); best.empty() && stamp && at != objects_.end(); ++at) {
      if (stamp_of(at->first) == stamp) best = at->first;
    }
    if (best.empty()) {
      inputs_.orphans.push_back(paths::shown(data.path));
    } else {
      add_object(best).data.push_back(data);
    }
  }

  Inputs inputs_;
  std::size_t arguments_ = 0;
  bool searched_folder_ = false;
  std::set<std::string> saved_;
  std::map<std::string, ObjectFiles> objects_;
  std::map<std::string, std::string> data_;
  std::vector<DataFile> strays_;
  std::unordered_map<std::string, std::vector<std::string>> by_name_;
  std::unordered_map<std::string, std::optional<std::uint32_t>> stamps_;
};

}  // namespace

Inputs discover(const std::vector<std::string>& where) { return Discovery().run(where); }

void add_data_from(const std::string& folder, const std::vector<ObjectFiles*>& objects) {
  if (!paths::is_folder(folder)) return;
  std::unordered_multimap<std::string_view, ObjectFiles*> by_name;
  for (ObjectFiles* object : objects) by_name.emplace(paths::base_name(object->notes), object);
  FoundFiles found;
  found.search(paths::real(folder), "");
  for (const auto& [path, test] : found.data) {
    const std::string wanted = unmangled(with_suffix(path, kNotesSuffix));
    const auto [first, last] = by_name.equal_range(paths::base_name(wanted));
    const auto owner = std::find_if(
        first, last, [&](const auto& named) { return wanted.ends_with(named.second->notes); });
    if (owner != last) owner->second->data.push_back({path, test});
  }
}

std::vector<std::string> find_notes_files(const std::string& folder) {
  FoundFiles found;
  found.search(paths::real(folder), "");
  return {found.notes.begin(), found.notes.end()};
}

}  // namespace mcdc
