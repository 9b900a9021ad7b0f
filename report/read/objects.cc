#include "read/objects.h"

#include <algorithm>
#include <deque>
#include <future>
#include <map>

#include "read/gcov_program.h"
#include "read/gcov_runs.h"
#include "read/object_reader.h"
#include "support/parallel.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

// In bytes of .gcno files. Starting gcov takes as long as 50 KB do, and its output is held whole.
constexpr std::size_t kMostBatchBytes = std::size_t{1} << 20;
constexpr std::size_t kMostBatchObjects = 64;
constexpr std::size_t kLeastShareBytes = std::size_t{1} << 18;

// Objects for one run of gcov, or one object for several.
struct Batch {
  std::string gcov;  // empty: none is run
  std::vector<std::size_t> objects;
  std::size_t size = 0;
  std::size_t shares = 1;  // the processors that it is worth
};

// The largest come first, so that no processor is left with one at the end.
std::vector<Batch> make_batches(const std::vector<Object>& objects, std::vector<std::size_t> needed,
                                const LoadOptions& options, unsigned jobs) {
  std::stable_sort(needed.begin(), needed.end(), [&](std::size_t left, std::size_t right) {
    return objects[left].size > objects[right].size;
  });
  std::size_t total = 0;
  for (const std::size_t index : needed) total += objects[index].size;
  const std::size_t share = 1 + total / jobs;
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
      const std::size_t shares =
          std::min((object.size + share / 2) / share, object.size / kLeastShareBytes);
      batches.push_back({gcov, {}, 0, std::max<std::size_t>(shares, 1)});
    }
    batches[found->second].objects.push_back(index);
    batches[found->second].size += object.size;
  }
  return batches;
}

// Nothing unless only gcov's verdicts on certain lines are asked for.
const Selection* focus_of(const Scope& scope, GcovDetail detail) {
  const std::vector<Selection::Place>& places = scope.selection().places;
  const auto is_line = [](const Selection::Place& place) { return place.line != 0; };
  const bool has_focus = detail == GcovDetail::verdicts && !places.empty() &&
                         std::all_of(places.begin(), places.end(), is_line);
  return has_focus ? &scope.selection() : nullptr;
}

// Several threads may read batches at once.
class BatchReader {
 public:
  BatchReader(GcovDetail detail, unsigned jobs, Merger& merger)
      : detail_(detail), jobs_(jobs), merger_(merger), gcov_slots_(jobs) {}

  void read(const Batch& batch, std::deque<ObjectReader>& readers) {
    if (batch.gcov.empty()) return readers.front().read(merger_, false);
    // gcov takes longest, so it runs beside our own reading, unless its input depends on that.
    std::vector<ObjectReader*> unread;
    for (ObjectReader& reader : readers) {
      if (reader.must_precede_gcov()) {
        reader.read(merger_, true);
      } else {
        unread.push_back(&reader);
      }
    }
    std::future<void> running;
    std::promise<void> all_read;  // if reading fails, this goes first and so ends the wait for it
    running = std::async(std::launch::async, [&, ready = all_read.get_future().share()] {
      const GcovRuns plan(readers, batch.shares);
      parallel_for(plan.runs().size(), jobs_,
                   [&](std::size_t run) { add_output(batch.gcov, plan.runs()[run], ready); });
    });
    for (ObjectReader* reader : unread) reader->read(merger_, true);
    all_read.set_value();
    running.get();
    for (ObjectReader& reader : readers) reader.add_gcov_verdicts(merger_);
  }

 private:
  void add_output(const std::string& gcov, const std::vector<GcovInput>& inputs,
                  const std::shared_future<void>& all_read) {
    std::vector<std::string> files;
    std::vector<const Object*> objects;
    for (const GcovInput& input : inputs) {
      files.push_back(input.notes);
      objects.push_back(&input.reader->object());
    }
    std::unique_lock slot(gcov_slots_);
    std::string output = run_gcov(gcov, files, objects, detail_ == GcovDetail::branches);
    slot.unlock();
    output.append(kGcovOutputPadding, ' ');
    all_read.get();
    std::string_view rest = output;
    for (const GcovInput& input : inputs) {
      const std::size_t end = rest.find('\n');
      input.reader->add_gcov_output(rest.substr(0, end), input.sources, merger_);
      rest.remove_prefix(end + 1);
    }
  }

  GcovDetail detail_;
  unsigned jobs_;
  Merger& merger_;
  Slots gcov_slots_;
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
  const unsigned jobs = jobs_or_all(options.jobs);
  const std::vector<Batch> batches = make_batches(objects, std::move(needed), options, jobs);
  const Selection* const focus = focus_of(scope, options.detail);
  BatchReader batch_reader(options.detail, jobs, merger);
  parallel_for(batches.size(), jobs, [&](std::size_t index) {
    std::deque<ObjectReader> readers;
    for (const std::size_t object : batches[index].objects) {
      readers.emplace_back(objects[object], object, locator, scope, focus);
    }
    batch_reader.read(batches[index], readers);
    progress.advance(batches[index].objects.size());
  });
}

}  // namespace mcdc
