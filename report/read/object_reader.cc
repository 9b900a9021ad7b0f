#include "read/object_reader.h"

#include <algorithm>
#include <unordered_set>

#include "notes/utf8.h"
#include "read/gcda_sum.h"
#include "read/paths.h"
#include "support/files.h"

namespace mcdc {
namespace {

// Link-time optimisation writes these, with nothing in them.
bool is_left_by_lto(std::string_view notes) {
  const std::string_view name = paths::base_name(notes);
  return name.ends_with(".ltrans.gcno") || name.ends_with(".wpa.gcno") || name == "wpa.gcno" ||
         name.find(".lto.") != std::string_view::npos;
}

}  // namespace

ObjectReader::ObjectReader(const Object& object, std::size_t index, Locator& locator,
                           const Scope& scope)
    : object_(object), index_(index), locator_(locator), scope_(scope) {}

const SourceName& ObjectReader::name(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [found, added] = names_.try_emplace(path);
  if (added) {
    const std::string& located = locator_.locate(index_, path);
    const std::optional<std::string_view> relative = locator_.name(located);
    found->second.name = to_utf8(relative.value_or(located));
    found->second.counts = relative && scope_.admits(found->second.name);
  }
  return found->second;
}

bool ObjectReader::is_needed() {
  // Nothing says where an empty object without notes comes from.
  if (!object_.has_notes && object_.sources.empty()) {
    if (is_left_by_lto(object_.files.notes)) return false;
    return !scope_.is_restricted() || !object_.files.data.empty();
  }
  return std::any_of(object_.sources.begin(), object_.sources.end(),
                     [&](const Object::Source& source) { return name(source.path).counts; });
}

bool ObjectReader::has_data_beside() const {
  const ObjectFiles& files = object_.files;
  if (!files.notes.ends_with(".gcno")) return false;
  const std::string beside = files.notes.substr(0, files.notes.rfind('.')) + ".gcda";
  if (files.data.empty()) return !paths::is_file(beside);
  return files.data.size() == 1 && files.data.front().path == beside;
}

void ObjectReader::keep_functions_of(const Selection& focus) {
  const auto is_shown = [&](const notes::GcovCondition& tie) {
    if (tie.decision == notes::kNone) return false;
    const notes::Written& written = unit_.decisions[tie.decision].written;
    return focus.shows(name(unit_.files[written.file].path).name, written.range);
  };
  std::unordered_set<std::string_view> symbols;
  for (const notes::GcovFunction& function : unit_.gcov_functions) {
    for (const std::vector<notes::GcovCondition>& ties : function.decisions) {
      if (std::any_of(ties.begin(), ties.end(), is_shown)) symbols.insert(function.symbol);
    }
  }
  std::erase_if(gcno_.functions,
                [&](const Gcno::Function& function) { return !symbols.contains(function.symbol); });
}

void ObjectReader::read(Merger& merger, bool for_gcov, const Selection* focus) {
  const std::string path = paths::shown(object_.files.notes);
  gcno_ = parse_gcno(read_file(path), path, for_gcov);
  unit_ = read_notes(gcno_);
  if (focus != nullptr) keep_functions_of(*focus);
  const bool keeps_sum = for_gcov && !has_data_beside();
  std::vector<Recording> recordings;
  for (const DataFile& data : object_.files.data) {
    const std::string data_path = paths::shown(data.path);
    Gcda gcda = parse_gcda(read_file(data_path), data_path);
    check_belongs(gcda, gcno_, unit_);
    recordings.push_back(make_recording(data.test, recorded_slots(gcda, unit_)));
    if (sum_) {
      add_data(*sum_, gcda);
    } else if (keeps_sum) {
      sum_ = std::move(gcda);
    }
  }
  std::string().swap(gcno_.encoded_notes);
  UnitContribution part = contribute(
      unit_, recordings, [&](const std::string& each) -> const SourceName& { return name(each); });
  for (SourceFile& file : part.contribution.files) file.has_counts = for_gcov;
  origins_ = std::move(part.origins);
  handles_ = merger.add(std::move(part.contribution));
  if (for_gcov) gcov_.emplace(gcno_, unit_);
}

std::optional<std::string> ObjectReader::summed_data() const {
  return sum_ ? std::optional(serialise(*sum_)) : std::nullopt;
}

void ObjectReader::add_gcov_output(std::string_view json, Merger& merger) {
  std::unordered_map<std::string_view, std::string_view> md5s;
  for (const notes::File& file : unit_.files) md5s.emplace(name(file.path).name, file.md5);
  Contribution counts;
  counts.files = gcov_->read(json, [&](const std::string& path) {
    return name(path).counts && (md5s.contains(name(path).name) || !is_system_header(path));
  });
  for (SourceFile& file : counts.files) {
    file.path = name(file.path).name;
    if (const auto md5 = md5s.find(file.path); md5 != md5s.end()) file.md5 = md5->second;
  }
  merger.add(std::move(counts));
}

void ObjectReader::add_gcov_verdicts(Merger& merger) {
  std::vector<GcovView> views = gcov_->take_views();
  std::vector<std::pair<std::size_t, Instance>> verdicts(origins_.size());
  for (std::size_t at = 0; at < origins_.size(); ++at) {
    auto& [handle, instance] = verdicts[at];
    handle = handles_[at];
    instance.name = std::move(unit_.decisions[origins_[at]].instance);
    instance.gcov = std::move(views[origins_[at]].conditions);
    instance.gcov_regroups = views[origins_[at]].regroups;
  }
  merger.add(std::move(verdicts));
}

}  // namespace mcdc
