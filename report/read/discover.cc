#include "read/discover.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include <set>
#include <unordered_map>

#include "model/error.h"
#include "read/folder_search.h"
#include "read/gcov_files.h"
#include "read/paths.h"
#include "support/files.h"

namespace mcdc {
namespace {

std::string with_suffix(std::string path, std::string_view suffix) {
  return path.replace(path.size() - suffix.size(), suffix.size(), suffix);
}

// -fprofile-dir spells a whole path as one name, with # for / and ^ for `..`.
std::string unmangled(std::string path) {
  std::replace(path.begin(), path.end(), '#', '/');
  for (std::size_t at = 0; (at = path.find("/^/", at)) != std::string::npos;) {
    path.replace(at, 3, "/../");
  }
  return paths::normal(path);
}

std::optional<std::uint32_t> stamp_of(const std::string& path) {
  const std::optional<GcovHeader> header = peek_header(path);
  return header ? std::optional(header->stamp) : std::nullopt;
}

std::string reversed(std::string_view text) { return {text.rbegin(), text.rend()}; }

// Thousands of objects may have one name, such as main.
class PathsByTail {
 public:
  void add(const std::string& path) { reversed_.insert(reversed(path)); }

  // The one whose end is most like that of `wanted`; empty if there is none.
  std::string closest(const std::string& wanted) const {
    const auto after = reversed_.lower_bound(reversed(wanted));
    std::string next = after == reversed_.end() ? "" : reversed(*after);
    if (after == reversed_.begin()) return next;
    const std::string previous = reversed(*std::prev(after));
    return !next.empty() && paths::common_tail(next, wanted) > paths::common_tail(previous, wanted)
               ? next
               : previous;
  }

 private:
  std::set<std::string> reversed_;  // so that those with like ends are neighbours
};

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
      if (const auto known = objects_.find(beside); known != objects_.end()) {
        known->second.data.push_back({path, test});
      } else if (paths::is_file(beside)) {
        add_object(paths::real(beside)).data.push_back({path, test});
      } else {
        strays_.push_back({path, test});
      }
    }
    if (!strays_.empty()) index_notes();
    for (const DataFile& data : strays_) place_stray(data);
    inputs_.objects.reserve(objects_.size());
    for (auto& [path, object] : objects_) inputs_.objects.push_back(std::move(object));
    return std::move(inputs_);
  }

 private:
  ObjectFiles& add_object(const std::string& path) {
    const auto object = objects_.try_emplace(objects_.end(), path);  // they mostly come in order
    if (object->second.notes.empty()) object->second = {path, {}, arguments_};
    return object->second;
  }

  void add_data_file(const std::string& path) {
    data_.emplace(path, inherited_test_name(paths::parent(path)));
  }

  void take_folder(const std::string& argument) {
    const std::string folder = paths::real(argument);
    FoundFiles found = search_folder(folder);
    if (found.notes.empty() && found.data.empty()) {
      throw Error(
          ExitStatus::bad_input,
          fmt::format("no .gcno or .gcda files in or below {}; compile with --coverage "
                      "-fplugin=mcdc.so, and name the build folder (--filter picks sources)",
                      argument == "." ? "the current folder" : argument));
    }
    for (const std::string& path : found.notes) add_object(path);
    if (data_.empty()) data_.swap(found.data);
    data_.merge(found.data);
    searched_folder_ = true;
  }

  void take(const std::string& argument) {
    const bool is_notes = argument.ends_with(kNotesSuffix);
    if (paths::is_folder(argument)) {
      take_folder(argument);
    } else if (is_saved_report(argument)) {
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

  void index_notes() {
    std::vector<std::string> known;
    if (!searched_folder_) known = find_notes_files(".");
    for (const auto& [path, object] : objects_) known.push_back(path);
    for (const std::string& path : known) {
      const std::string name(paths::base_name(path));
      const std::optional<std::uint32_t> stamp = stamp_of(path);
      notes_[{name, std::nullopt}].add(path);
      if (stamp) notes_[{name, stamp}].add(path);
      if (stamp && objects_.contains(path)) notes_[{"", stamp}].add(path);
    }
  }

  // If no stamp matches, the closest name takes it, and reading then says that it is stale.
  void place_stray(const DataFile& data) {
    const std::string wanted = unmangled(with_suffix(data.path, kNotesSuffix));
    const std::string name(paths::base_name(wanted));
    const std::optional<std::uint32_t> stamp = stamp_of(data.path);
    std::string best = notes_[{name, stamp}].closest(wanted);
    if (best.empty()) best = notes_[{name, std::nullopt}].closest(wanted);
    // The path that the compiler gave the file may follow the prefix.
    for (std::size_t at = 0;
         best.empty() && (at = wanted.find('/', at + 1)) != std::string::npos;) {
      if (paths::is_file(wanted.substr(at))) best = paths::real(wanted.substr(at));
    }
    // -fprofile-note gives the notes any name.
    if (best.empty()) best = notes_[{"", stamp}].closest(wanted);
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
  // By base name and stamp. An empty name or no stamp stands for any.
  std::map<std::pair<std::string, std::optional<std::uint32_t>>, PathsByTail> notes_;
};

}  // namespace

bool is_saved_report(const std::string& path) { return boost::iends_with(path, ".json"); }

Inputs discover(const std::vector<std::string>& where) { return Discovery().run(where); }

void add_data_from(const std::string& folder, const std::vector<ObjectFiles*>& objects) {
  if (!paths::is_folder(folder)) return;
  std::unordered_map<std::string_view, ObjectFiles*> by_path;
  for (ObjectFiles* object : objects) by_path.emplace(object->notes, object);
  for (const auto& [path, test] : search_folder(paths::real(folder)).data) {
    const std::string wanted = unmangled(with_suffix(path, kNotesSuffix));
    for (std::size_t at = 0; at != std::string::npos; at = wanted.find('/', at + 1)) {
      const auto owner = by_path.find(std::string_view(wanted).substr(at));
      if (owner == by_path.end()) continue;
      owner->second->data.push_back({path, test});
      break;
    }
  }
}

std::vector<std::string> find_notes_files(const std::string& folder) {
  return search_folder(paths::real(folder)).notes;
}

}  // namespace mcdc
