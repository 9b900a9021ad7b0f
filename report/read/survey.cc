#include "read/survey.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "read/paths.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

// Without notes, the source that the object is named after.
std::string guess_main_file(const Gcno& gcno) {
  for (const std::string& source : gcno.sources) {
    const std::string_view name = paths::base_name(source);
    const std::string_view stem = name.substr(0, name.rfind('.'));
    const bool is_header = name.substr(stem.size()).starts_with(".h");
    if (!is_header && !is_system_header(source) &&
        paths::base_name(gcno.path).find(stem) != std::string_view::npos) {
      return source;
    }
  }
  return {};
}

// libgcov replaces %p and %q{VARIABLE}, so only the part before them is known.
std::string profile_folder_in(std::string_view flags) {
  constexpr std::string_view kOption = "-fprofile-dir=/";
  const std::size_t at = flags.rfind(kOption);
  if (at == std::string_view::npos) return {};
  flags.remove_prefix(at + kOption.size() - 1);
  flags = flags.substr(0, flags.find(" -"));
  const std::size_t pattern = flags.find('%');
  if (pattern != std::string_view::npos) flags = paths::parent(flags.substr(0, pattern));
  return flags == "/" ? "" : std::string(flags);
}

void search_profile_folders(std::vector<Object>& objects) {
  std::map<std::string, std::vector<ObjectFiles*>> by_folder;
  for (Object& object : objects) {
    if (!object.profile_folder.empty()) by_folder[object.profile_folder].push_back(&object.files);
  }
  for (const auto& [folder, files] : by_folder) {
    const auto lacks_data = [](const ObjectFiles* each) { return each->data.empty(); };
    if (std::all_of(files.begin(), files.end(), lacks_data)) add_data_from(folder, files);
  }
}

void outline(Object& object) {
  const std::string path = paths::shown(object.files.notes);
  const std::string bytes = read_file(path);
  Gcno gcno = parse_gcno(bytes, path);
  object.header = gcno.header;
  object.size = bytes.size();
  object.has_notes = !gcno.encoded_notes.empty();
  notes::Unit unit;
  if (object.has_notes) {
    unit = read_notes_outline(gcno);
  } else {
    unit.directory = gcno.directory;
    unit.main_file = guess_main_file(gcno);
  }
  object.lean = unit.lean;
  object.profile_folder = profile_folder_in(unit.flags);
  object.target = unit.target;
  // A prefix map may have made the folder relative.
  object.directory = paths::join(paths::parent(object.files.notes), unit.directory);
  object.main.path = unit.main_file;
  std::unordered_set<std::string_view> listed;
  for (const notes::File& file : unit.files) {
    if (file.path == unit.main_file) object.main.md5 = file.md5;
    object.sources.push_back({file.path, file.md5});
    listed.insert(file.path);
  }
  for (std::string& source : gcno.sources) {
    if (!listed.contains(source) && !is_system_header(source)) {
      object.sources.push_back({std::move(source), ""});
    }
  }
}

}  // namespace

std::vector<Object> survey(std::vector<ObjectFiles> files, unsigned jobs) {
  std::vector<Object> objects(files.size());
  Progress progress("finding sources", files.size());
  parallel_for(files.size(), jobs, [&](std::size_t index) {
    objects[index].files = std::move(files[index]);
    outline(objects[index]);
    progress.advance();
  });
  search_profile_folders(objects);
  return objects;
}

bool is_system_header(std::string_view path) {
  const auto has = [&](std::string_view part) { return path.find(part) != std::string_view::npos; };
  return path.starts_with('<') || has("/usr/include/") || has("/include/c++/") || has("/lib/gcc/");
}

}  // namespace mcdc
