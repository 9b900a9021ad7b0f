#include "read/objects.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <map>
#include <unordered_map>

#include "notes/utf8.h"
#include "read/gcda_sum.h"
#include "read/gcov_output.h"
#include "read/gcov_program.h"
#include "read/paths.h"
#include "read/unit.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

// Starting gcov costs about as much as 20 KB of notes do, and its output is held whole.
constexpr std::size_t kBatchBytes = std::size_t{1} << 20;
constexpr std::size_t kBatchObjects = 64;

// Objects for one run of gcov.
struct Batch {
  std::string gcov;  // empty: none is run
  std::vector<std::size_t> objects;
  std::size_t size = 0;
};

// Whether gcov, given the .gcno, would read just the data that we do.
bool has_data_beside(const ObjectFiles& files) {
  const std::string beside = files.notes.substr(0, files.notes.rfind('.')) + ".gcda";
  if (!files.notes.ends_with(".gcno")) return false;
  if (files.data.empty()) return !paths::is_file(beside);
  return files.data.size() == 1 && files.data.front().path == beside;
}

class ObjectReader {
 public:
  ObjectReader(const Object& object, std::size_t index, Locator& locator, const Scope& scope)
      : object_(object), index_(index), locator_(locator), scope_(scope) {}

  bool is_needed() {
    // Nothing says where an empty object without notes comes from.
    if (!object_.has_notes && object_.sources.empty()) {
      return !scope_.is_restricted() || !object_.files.data.empty();
    }
    return std::any_of(object_.sources.begin(), object_.sources.end(),
                       [&](const Object::Source& source) { return name(source.path).counts; });
  }

  // Adds its decisions and vectors. With `keep_sum`, `stage` can follow.
  void read(Merger& merger, bool for_gcov, bool keep_sum) {
    const std::string path = paths::shown(object_.files.notes);
    gcno_ = parse_gcno(read_file(path), path, for_gcov);
    unit_ = read_notes(gcno_);
    std::vector<Recording> recordings;
    for (const DataFile& data : object_.files.data) {
      const std::string data_path = paths::shown(data.path);
      Gcda gcda = parse_gcda(read_file(data_path), data_path);
      check_belongs(gcda, gcno_, unit_);
      recordings.push_back(make_recording(data.test, recorded_slots(gcda, unit_)));
      if (keep_sum && sum_) add_data(*sum_, gcda);
      if (keep_sum && !sum_) sum_ = std::move(gcda);
    }
    gcno_.encoded_notes = std::string();
    UnitContribution part =
        contribute(unit_, recordings,
                   [&](const std::string& each) -> const SourceName& { return name(each); });
    origins_ = std::move(part.origins);
    handles_ = merger.add(std::move(part.contribution));
  }

  // Puts the notes and the sum of the data side by side, as gcov wants them. Returns the first.
  std::string stage(const ScratchFolder& folder) const {
    const std::string stem = fmt::format("{}/{}", folder.path(), index_);
    write_output(stem + ".gcno", read_file(object_.files.notes));
    if (sum_) write_output(stem + ".gcda", serialise(*sum_));
    return stem + ".gcno";
  }

  void add_gcov_output(std::string_view json, Merger& merger) {
    std::unordered_map<std::string_view, std::string_view> md5s;
    for (const notes::File& file : unit_.files) md5s.emplace(name(file.path).name, file.md5);
    GcovOutput output = read_gcov_output(json, gcno_, unit_, [&](const std::string& path) {
      return name(path).counts && (md5s.contains(name(path).name) || !is_system_header(path));
    });
    Contribution counts;
    counts.files = std::move(output.files);
    for (SourceFile& file : counts.files) {
      file.path = name(file.path).name;
      if (const auto md5 = md5s.find(file.path); md5 != md5s.end()) file.md5 = md5->second;
    }
    merger.add(std::move(counts));

    std::vector<std::pair<std::size_t, Instance>> verdicts;
    verdicts.reserve(origins_.size());
    for (std::size_t at = 0; at < origins_.size(); ++at) {
      GcovView& view = output.decisions[origins_[at]];
      verdicts.emplace_back(handles_[at], Instance{unit_.decisions[origins_[at]].instance,
                                                   {},
                                                   {},
                                                   std::move(view.conditions),
                                                   view.regroups});
    }
    merger.add(std::move(verdicts));
  }

 private:
  const SourceName& name(const std::string& path) {
    const auto [found, added] = names_.try_emplace(path);
    if (added) {
      const std::string& located = locator_.locate(index_, path);
      const std::optional<std::string_view> relative = locator_.name(located);
      found->second.name = to_utf8(relative.value_or(located));
      found->second.counts = relative && scope_.admits(found->second.name);
    }
    return found->second;
  }

  const Object& object_;
  std::size_t index_;
  Locator& locator_;
  const Scope& scope_;
  std::unordered_map<std::string, SourceName> names_;
  Gcno gcno_;
  notes::Unit unit_;
  std::optional<Gcda> sum_;
  std::vector<std::uint32_t> origins_;
  std::vector<std::size_t> handles_;
};

// The largest come first, so that no processor is left with one at the end.
std::vector<Batch> make_batches(const std::vector<Object>& objects, std::vector<std::size_t> needed,
                                const LoadOptions& options) {
  std::stable_sort(needed.begin(), needed.end(), [&](std::size_t left, std::size_t right) {
    return objects[left].size > objects[right].size;
  });
  std::size_t total = 0;
  for (const std::size_t index : needed) total += objects[index].size;
  const std::size_t jobs = options.jobs == 0 ? available_jobs() : options.jobs;
  const std::size_t most_bytes = std::min(kBatchBytes, total / (2 * jobs));

  GcovFinder finder(options.gcov);
  std::vector<Batch> batches;
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> open;
  for (const std::size_t index : needed) {
    const Object& object = objects[index];
    const std::string gcov = options.no_gcov || object.lean ? "" : finder.program_for(object);
    const auto [found, added] = open.try_emplace({gcov, object.header.version}, batches.size());
    if (added || gcov.empty() || batches[found->second].size + object.size > most_bytes ||
        batches[found->second].objects.size() == kBatchObjects) {
      found->second = batches.size();
      batches.push_back({gcov, {}, 0});
    }
    batches[found->second].objects.push_back(index);
    batches[found->second].size += object.size;
  }
  return batches;
}

void read_batch(const Batch& batch, const std::vector<Object>& objects, Locator& locator,
                const Scope& scope, Merger& merger) {
  const bool for_gcov = !batch.gcov.empty();
  std::vector<ObjectReader> readers;
  std::vector<const Object*> members;
  std::vector<std::string> notes_files;
  readers.reserve(batch.objects.size());
  for (const std::size_t index : batch.objects) {
    readers.emplace_back(objects[index], index, locator, scope);
    members.push_back(&objects[index]);
    notes_files.push_back(objects[index].files.notes);
  }
  if (!for_gcov) {
    for (ObjectReader& reader : readers) reader.read(merger, false, false);
    return;
  }

  // gcov takes longest, so it runs beside our own reading, unless it has to wait for a sum.
  std::optional<ScratchFolder> scratch;
  std::vector<ObjectReader*> unread;
  for (std::size_t at = 0; at < readers.size(); ++at) {
    if (has_data_beside(members[at]->files)) {
      unread.push_back(&readers[at]);
      continue;
    }
    if (!scratch) scratch.emplace();
    readers[at].read(merger, true, true);
    notes_files[at] = readers[at].stage(*scratch);
  }
  std::future<std::string> running =
      std::async(std::launch::async, [&] { return run_gcov(batch.gcov, notes_files, members); });
  for (ObjectReader* reader : unread) reader->read(merger, true, false);
  std::string output = running.get();
  output.append(kGcovOutputPadding, ' ');
  std::string_view rest = output;
  for (ObjectReader& reader : readers) {
    const std::size_t end = rest.find('\n');
    reader.add_gcov_output(rest.substr(0, end), merger);
    rest.remove_prefix(end + 1);
  }
}

}  // namespace

void read_objects(const std::vector<Object>& objects, Locator& locator, const Scope& scope,
                  const LoadOptions& options, Merger& merger) {
  std::vector<std::size_t> needed;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    ObjectReader reader(objects[index], index, locator, scope);
    if (!reader.is_needed()) continue;
    if (!objects[index].has_notes) reader.read(merger, false, false);  // fails, with the remedy
    needed.push_back(index);
  }
  Progress progress("reading objects", needed.size());
  const std::vector<Batch> batches = make_batches(objects, std::move(needed), options);
  parallel_for(batches.size(), options.jobs, [&](std::size_t index) {
    read_batch(batches[index], objects, locator, scope, merger);
    progress.advance(batches[index].objects.size());
  });
}

}  // namespace mcdc
