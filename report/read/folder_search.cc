#include "read/folder_search.h"

#include <dirent.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <optional>
#include <set>
#include <system_error>

#include "notes/utf8.h"
#include "read/discover.h"
#include "read/paths.h"
#include "support/files.h"
#include "support/sorted.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

// What CMake and Autoconf compile, with the user's flags, to learn about the compiler.
bool is_configure_probe(std::string_view path) {
  const std::string_view name = paths::base_name(path);
  return name == "conftest.gcno" || name == "conftest.gcda" || name.starts_with("a-conftest.") ||
         ((name.starts_with("CompilerId") || name == "CMakeTmp" || name == "CMakeScratch") &&
          path.find("/CMakeFiles/") != std::string_view::npos);
}

std::optional<std::string> test_name_in(const std::string& folder) {
  const std::string path = paths::join(folder, kTestNameFile);
  if (!paths::is_file(path)) return {};
  const std::string text = read_file(path);
  return to_utf8(text.substr(0, text.find_first_of("\r\n")));
}

// std::filesystem takes each entry's path apart, which triples the time.
void visit_entries(const std::string& folder, const auto& visit) {
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
  while (entries) {
    errno = 0;
    const dirent* const entry = readdir(entries.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") visit(name, entry->d_type);
  }
  if (errno == 0) return;
  const std::error_code failure(errno, std::generic_category());
  warn(fmt::format("cannot search {}: {}", paths::shown(folder), failure.message()));
}

struct FolderSearch {
  FoundFiles found;
  std::set<std::string> folders;  // symbolic links may lead to one twice

  void search(const std::string& folder, std::string test) {
    if (!folders.insert(folder).second) return;
    std::vector<std::string> below;
    std::vector<std::string> data_here;
    visit_entries(folder, [&](std::string_view name, unsigned char type) {
      std::string path = paths::join(folder, name);
      if (name == ".git" || is_configure_probe(path)) return;
      const bool may_be_link = type == DT_LNK || type == DT_UNKNOWN;
      const auto resolved = [&] { return may_be_link ? paths::real(path) : std::move(path); };
      if (type == DT_DIR || (may_be_link && paths::is_folder(path))) {
        std::string target = resolved();
        if (!paths::within(target, folder)) below.push_back(std::move(target));
      } else if (name.ends_with(kNotesSuffix)) {
        found.notes.push_back(resolved());
      } else if (name.ends_with(kDataSuffix)) {
        data_here.push_back(resolved());
      } else if (name == kTestNameFile) {
        test = test_name_in(folder).value_or(test);
      }
    });
    for (std::string& path : data_here) found.data.emplace(std::move(path), test);
    std::sort(below.begin(), below.end());
    for (const std::string& path : below) search(path, test);
  }
};

}  // namespace

FoundFiles search_folder(const std::string& folder) {
  FolderSearch search;
  search.search(folder, inherited_test_name(folder));
  sort_unique(search.found.notes);
  return std::move(search.found);
}

std::string inherited_test_name(std::string_view folder) {
  for (const std::string& ancestor : paths::ancestors(folder)) {
    if (std::optional<std::string> name = test_name_in(ancestor)) return *name;
  }
  return {};
}

}  // namespace mcdc
