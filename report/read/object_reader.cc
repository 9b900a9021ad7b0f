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
                           const Scope& scope, const Selection* focus)
    : object_(object), index_(index), locator_(locator), scope_(scope), focus_(focus) {}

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

bool ObjectReader::wants_counts_of(const std::string& path) {
  const SourceName& source = name(path);
  if (!source.counts || !is_system_header(path)) return source.counts;
  return std::any_of(object_.sources.begin(), object_.sources.end(),
                     [&](const Object::Source& own) { return name(own.path).name == source.name; });
}

// Whether gcov, given the .gcno, would read just the data that we do.
bool ObjectReader::has_data_beside() const {
  const ObjectFiles& files = object_.files;
  if (!files.notes.ends_with(".gcno")) return false;
  const std::string beside = files.notes.substr(0, files.notes.rfind('.')) + ".gcda";
  if (files.data.empty()) return !paths::is_file(beside);
  return files.data.size() == 1 && files.data.front().path == beside;
}

// Is settled once, since a test that is still running may add a data file.
bool ObjectReader::must_precede_gcov() {
  if (!precedes_gcov_) precedes_gcov_ = focus_ != nullptr || !has_data_beside();
  return *precedes_gcov_;
}

const std::string& ObjectReader::notes_file() {
  const std::lock_guard lock(mutex_);
  if (!notes_file_) notes_file_ = read_file(paths::shown(object_.files.notes));
  return *notes_file_;
}

void ObjectReader::keep_functions_in_focus() {
  const auto is_shown = [&](const notes::GcovCondition& tie) {
    if (tie.decision == notes::kNone) return false;
    const notes::Written& written = unit_.decisions[tie.decision].written;
    return focus_->shows(name(unit_.files[written.file].path).name, written.range);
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

void ObjectReader::read(Merger& merger, bool for_gcov) {
  gcno_ = parse_gcno(notes_file(), paths::shown(object_.files.notes), for_gcov);
  if (!for_gcov) notes_file_.reset();
  unit_ = read_notes(gcno_);
  const bool keeps_sum = for_gcov && must_precede_gcov();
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
  if (focus_ != nullptr) keep_functions_in_focus();
  UnitContribution part = contribute(
      unit_, recordings, [&](const std::string& each) -> const SourceName& { return name(each); });
  for (SourceFile& file : part.contribution.files) file.has_counts = for_gcov;
  origins_ = std::move(part.origins);
  handles_ = merger.add(std::move(part.contribution));
  if (for_gcov) gcov_.emplace(gcno_, unit_);
}

SplitGcno ObjectReader::split_for_gcov(std::size_t least_parts) {
  GcnoFilter filter;
  filter.wants_source = [&](const std::string& path) { return wants_counts_of(path); };
  std::unordered_set<std::uint32_t> in_focus;
  if (focus_ != nullptr) {
    for (const Gcno::Function& function : gcno_.functions) in_focus.insert(function.ident);
    filter.wants_function = [&](std::uint32_t ident) { return in_focus.contains(ident); };
  }
  return split_gcno(notes_file(), least_parts, filter);
}

std::optional<Gcda> ObjectReader::take_data_for_gcov() {
  if (must_precede_gcov()) return std::move(sum_);
  if (object_.files.data.empty()) return {};
  const std::string path = paths::shown(object_.files.data.front().path);
  return parse_gcda(read_file(path), path);
}

void ObjectReader::add_gcov_output(std::string_view json, std::span<const std::string> numbered,
                                   Merger& merger) {
  std::unordered_map<std::string_view, std::string_view> md5s;
  for (const notes::File& file : unit_.files) md5s.emplace(name(file.path).name, file.md5);
  Contribution counts;
  counts.files = gcov_->read(
      json, [&](const std::string& path) { return wants_counts_of(path); }, numbered);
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
