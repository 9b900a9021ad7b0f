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

void add_sources_of_functions(Object& object, Gcno gcno) {
  std::unordered_set<std::string> listed;
  for (const Object::Source& source : object.sources) listed.insert(source.path);
  for (std::string& source : gcno.sources) {
    if (!listed.contains(source) && !is_system_header(source)) {
      object.sources.push_back({std::move(source), ""});
    }
  }
}

void outline(Object& object) {
  const std::string path = paths::shown(object.files.notes);
  std::optional<Gcno> gcno = peek_notes(path);
  if (gcno) {
    object.size = gcno->header.checksum + gcno->encoded_notes.size();
  } else {
    const std::string bytes = read_file(path);
    gcno = parse_gcno(bytes, path);
    object.size = bytes.size();
  }
  object.header = gcno->header;
  object.has_notes = !gcno->encoded_notes.empty();
  notes::Unit unit;
  if (object.has_notes) {
    unit = read_notes_outline(*gcno);
  } else {
    unit.directory = gcno->directory;
    unit.main_file = guess_main_file(*gcno);
    add_sources_of_functions(object, std::move(*gcno));
  }
  object.lean = unit.lean;
  object.profile_folder = spelled_on_disk(profile_folder_in(unit.flags));
  object.target = std::move(unit.target);
  // A prefix map may have made the folder relative.
  object.directory =
      spelled_on_disk(paths::join(paths::parent(object.files.notes), unit.directory));
  object.main.path = std::move(unit.main_file);
  object.sources.reserve(unit.files.size());
  for (notes::File& file : unit.files) {
    if (file.path == object.main.path) object.main.md5 = file.md5;
    object.sources.push_back({std::move(file.path), std::move(file.md5)});
  }
}

void visit_objects(std::vector<Object>& objects, unsigned jobs, void (*visit)(Object&)) {
  Progress progress("finding sources", objects.size());
  parallel_for(objects.size(), jobs, [&](std::size_t index) {
    visit(objects[index]);
    progress.advance();
  });
}

}  // namespace

std::vector<Object> survey(std::vector<ObjectFiles> files, unsigned jobs) {
  std::vector<Object> objects(files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    objects[index].files = std::move(files[index]);
  }
  visit_objects(objects, jobs, outline);
  search_profile_folders(objects);
  return objects;
}

void add_unlisted_sources(std::vector<Object>& objects, unsigned jobs) {
  visit_objects(objects, jobs, [](Object& object) {
    const std::string path = paths::shown(object.files.notes);
    add_sources_of_functions(object, parse_gcno(read_file(path), path));
  });
}

bool is_system_header(std::string_view path) {
  const auto has = [&](std::string_view part) { return path.find(part) != std::string_view::npos; };
  return path.starts_with('<') || has("/usr/include/") || has("/include/c++/") || has("/lib/gcc/");
}

}  // namespace mcdc
