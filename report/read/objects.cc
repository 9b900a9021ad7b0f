#include "read/objects.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <map>

#include "read/gcno_split.h"
#include "read/gcov_program.h"
#include "read/object_reader.h"
#include "read/paths.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

// In bytes of .gcno files. Starting gcov takes as long as 50 KB do, and its output is held whole.
constexpr std::size_t kMostBatchBytes = std::size_t{1} << 20;
constexpr std::size_t kMostBatchObjects = 64;
constexpr std::size_t kLeastPartBytes = std::size_t{1} << 19;

// Objects for one run of gcov, or one object for several.
struct Batch {
  std::string gcov;  // empty: none is run
  std::vector<std::size_t> objects;
  std::size_t size = 0;
  std::size_t parts = 1;
};

// The largest come first, so that no processor is left with one at the end.
std::vector<Batch> make_batches(const std::vector<Object>& objects, std::vector<std::size_t> needed,
                                const LoadOptions& options) {
  std::stable_sort(needed.begin(), needed.end(), [&](std::size_t left, std::size_t right) {
    return objects[left].size > objects[right].size;
  });
  std::size_t total = 0;
  for (const std::size_t index : needed) total += objects[index].size;
  const std::size_t share = 1 + total / (options.jobs == 0 ? available_jobs() : options.jobs);
  const std::size_t most_bytes = std::min(kMostBatchBytes, share / 2);

  GcovFinder finder(options.gcov);
  std::vector<Batch> batches;
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> open;
  for (const std::size_t index : needed) {
    const Object& object = objects[index];
    const std::string gcov = options.no_gcov || object.lean ? "" : finder.program_for(object);
    const auto [found, added] = open.try_emplace({gcov, object.header.version}, batches.size());
    if (added || gcov.empty() || batches[found->second].size + object.size > most_bytes ||
        batches[found->second].objects.size() == kMostBatchObjects) {
      found->second = batches.size();
      const std::size_t shares = (object.size + share / 2) / share;
      batches.push_back({gcov, {}, 0, std::min(shares, object.size / kLeastPartBytes)});
    }
    batches[found->second].objects.push_back(index);
    batches[found->second].size += object.size;
  }
  return batches;
}

class BatchReader {
 public:
  BatchReader(const Batch& batch, const std::vector<Object>& objects, Locator& locator,
              const Scope& scope, GcovDetail detail, Merger& merger)
      : batch_(batch), detail_(detail), merger_(merger) {
    const std::vector<Selection::Place>& places = scope.selection().places;
    const auto is_line = [](const Selection::Place& place) { return place.line != 0; };
    if (detail == GcovDetail::verdicts && !places.empty() &&
        std::all_of(places.begin(), places.end(), is_line)) {
      focus_ = &scope.selection();
    }
    for (const std::size_t index : batch.objects) {
      readers_.emplace_back(objects[index], index, locator, scope);
    }
  }

  void read() {
    if (batch_.gcov.empty()) return readers_.front().read(merger_, false);
    // gcov takes longest, so it runs beside our own reading, unless its input depends on that.
    std::vector<ObjectReader*> unread;
    for (ObjectReader& reader : readers_) {
      if (focus_ == nullptr && reader.has_data_beside()) {
        unread.push_back(&reader);
      } else {
        reader.read(merger_, true, focus_);
      }
    }
    std::future<void> running;
    std::promise<void> all_read;  // if reading fails, this goes first and so ends the wait for it
    running = std::async(std::launch::async,
                         [this, ready = all_read.get_future().share()] { run_gcovs(ready); });
    for (ObjectReader* reader : unread) reader->read(merger_, true);
    all_read.set_value();
    running.get();
    for (ObjectReader& reader : readers_) reader.add_gcov_verdicts(merger_);
  }

 private:
  // Puts notes and data side by side in the scratch folder, as gcov wants them.
  std::string stage(const ObjectReader& reader, std::string_view notes) {
    if (!scratch_) scratch_.emplace();
    const ObjectFiles& files = reader.object().files;
    const std::string_view name = paths::base_name(files.notes);
    const std::string stem =
        fmt::format("{}/{}/{}", scratch_->path(), staged_++, name.substr(0, name.rfind('.')));
    write_output(stem + ".gcno", notes);
    if (files.data.empty()) return stem + ".gcno";
    write_output(stem + ".gcda", reader.has_data_beside() ? read_file(files.data.front().path)
                                                          : reader.summed_data().value());
    return stem + ".gcno";
  }

  // The arguments of each run: one for each of the readers.
  std::vector<std::vector<std::string>> plan_runs() {
    std::vector<std::vector<std::string>> runs;
    if (const ObjectReader& only = readers_.front(); batch_.parts > 1 && focus_ == nullptr) {
      for (const std::string& part :
           split_gcno(read_file(only.object().files.notes), batch_.parts)) {
        runs.push_back({stage(only, part)});
      }
      return runs;
    }
    runs.emplace_back();
    for (const ObjectReader& reader : readers_) {
      const std::string& notes = reader.object().files.notes;
      if (focus_ != nullptr) {
        runs.back().push_back(stage(reader, excerpt_gcno(read_file(notes), reader.functions())));
      } else {
        runs.back().push_back(reader.has_data_beside() ? notes : stage(reader, read_file(notes)));
      }
    }
    return runs;
  }

  void run_gcovs(const std::shared_future<void>& all_read) {
    std::vector<const Object*> objects;
    for (const ObjectReader& reader : readers_) objects.push_back(&reader.object());
    const std::vector<std::vector<std::string>> runs = plan_runs();
    parallel_for(runs.size(), static_cast<unsigned>(runs.size()), [&](std::size_t run) {
      std::string output =
          run_gcov(batch_.gcov, runs[run], objects, detail_ == GcovDetail::branches);
      output.append(kGcovOutputPadding, ' ');
      all_read.get();
      std::string_view rest = output;
      for (ObjectReader& reader : readers_) {
        const std::size_t end = rest.find('\n');
        reader.add_gcov_output(rest.substr(0, end), merger_);
        rest.remove_prefix(end + 1);
      }
    });
  }

  const Batch& batch_;
  GcovDetail detail_;
  const Selection* focus_ = nullptr;
  Merger& merger_;
  std::deque<ObjectReader> readers_;
  std::optional<ScratchFolder> scratch_;
  std::size_t staged_ = 0;
};

}  // namespace

void read_objects(const std::vector<Object>& objects, Locator& locator, const Scope& scope,
                  const LoadOptions& options, Merger& merger) {
  std::vector<std::size_t> needed;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    ObjectReader reader(objects[index], index, locator, scope);
    if (!reader.is_needed()) continue;
    if (!objects[index].has_notes) reader.read(merger, false);  // fails, with the remedy
    needed.push_back(index);
  }
  Progress progress("reading objects", needed.size());
  const std::vector<Batch> batches = make_batches(objects, std::move(needed), options);
  parallel_for(batches.size(), options.jobs, [&](std::size_t index) {
    BatchReader(batches[index], objects, locator, scope, options.detail, merger).read();
    progress.advance(batches[index].objects.size());
  });
}

}  // namespace mcdc
