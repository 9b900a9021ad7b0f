#include "import/import.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "import/log.h"
#include "import/notes_finder.h"
#include "model/error.h"
#include "read/gcda_sum.h"
#include "review/named_tests.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/terminal.h"

namespace mcdc {
namespace {

// Gives the data of one run the summary that a dump lacks.
void summarise_run(Gcda& gcda) {
  std::uint64_t largest = 0;
  for (const Gcda::Function& function : gcda.functions) {
    for (const Gcda::Counters& counters : function.counters) {
      if (counters.tag != kArcCountersTag) continue;
      for (const std::uint64_t count : counters.values) largest = std::max(largest, count);
    }
  }
  gcda.summary = {.runs = 1, .sum_max = static_cast<std::uint32_t>(largest)};
}

// Keeps the vectors and gcov's condition bits, which may be united any number of times.
void forget_counts(Gcda& gcda) {
  gcda.summary.reset();
  for (Gcda::Function& function : gcda.functions) {
    for (Gcda::Counters& counters : function.counters) {
      if (counters.tag == kArcCountersTag) counters.values.clear();
    }
  }
}

// Keeps other imports out of some folders, so that none overwrites what another has just added.
class FolderLocks {
 public:
  // The set's order is the same for all, which rules out a deadlock.
  explicit FolderLocks(const std::set<std::filesystem::path>& folders) {
    for (const std::filesystem::path& folder : folders) {
      const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
      if (descriptor < 0) continue;  // writing there will fail, with the cause
      descriptors_.push_back(descriptor);
      flock(descriptor, LOCK_EX);
    }
  }
  FolderLocks(const FolderLocks&) = delete;
  FolderLocks& operator=(const FolderLocks&) = delete;
  ~FolderLocks() {
    for (const int descriptor : descriptors_) close(descriptor);
  }

 private:
  std::vector<int> descriptors_;
};

// One data file: a unit's, for one test or for none.
struct Destination {
  std::filesystem::path notes_file;
  std::string test;

  bool operator<(const Destination& other) const {
    return std::tie(notes_file, test) < std::tie(other.notes_file, other.test);
  }
};

struct UnitData {
  const UnitNotes* notes = nullptr;
  Gcda gcda;
};

class Importer {
 public:
  explicit Importer(const ImportOptions& options)
      : options_(options), finder_(options.build_folder) {}

  void read_log(const std::string& path) {
    Log log = parse_log(read_file(path == "-" ? "/dev/stdin" : path));
    for (const Dump& dump : log.dumps) add_dump(dump, log.refused);
    std::sort(log.refused.begin(), log.refused.end(),
              [](const auto& left, const auto& right) { return left.line < right.line; });
    const std::string name = path == "-" ? "standard input" : path;
    for (const RefusedDump& refused : log.refused) {
      refusals_.push_back(fmt::format("{}:{}: {}", name, refused.line, refused.cause));
    }
    if (log.dumps.empty() && log.refused.empty()) {
      refusals_.push_back(
          fmt::format("{}: no dump is in this log; the firmware must call mcdc_dump", name));
    }
  }

  void report_refusals() const {
    if (!refusals_.empty() && (!options_.skip_damaged || dumps_ == 0)) {
      throw Error(ExitStatus::bad_input,
                  fmt::format("{}\nNothing was imported.{}", fmt::join(refusals_, "\n"),
                              dumps_ == 0 ? "" : " --skip-damaged takes the other dumps."));
    }
    for (const std::string& refusal : refusals_) warn(refusal);
  }

  Imported write() {
    std::set<std::filesystem::path> folders;
    for (const auto& sum : sums_) folders.insert(sum.first.notes_file.parent_path());
    const FolderLocks locks(folders);
    Outputs outputs;
    for (auto& [destination, data] : sums_) {
      const std::string path = data.gcda.path = make_path(destination);
      if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        const Gcda existing = parse_gcda(read_file(path), path);
        // As with libgcov, the data of an earlier build gives way.
        if (data.notes->describe(existing)) add_data(data.gcda, existing);
      }
      outputs.add(path, serialise(data.gcda));
    }
    outputs.commit();
    return {dumps_, sums_.size()};
  }

 private:
  void add_dump(const Dump& dump, std::vector<RefusedDump>& refused) {
    std::vector<UnitData> units;
    for (const DumpedUnit& unit : dump.units) {
      try {
        Gcda gcda = parse_gcda(unit.data, unit.data_file);
        units.push_back({&finder_.find(unit.data_file, gcda), std::move(gcda)});
      } catch (const Error& error) {
        refused.push_back({unit.line, error.what()});
        return;
      }
    }
    for (UnitData& unit : units) {
      summarise_run(unit.gcda);
      if (dump.counted_again) forget_counts(unit.gcda);
      UnitData& sum = sums_[{unit.notes->gcno.path, dump.test.empty() ? options_.test : dump.test}];
      if (sum.notes == nullptr) {
        sum = std::move(unit);
      } else {
        add_data(sum.gcda, unit.gcda);
      }
    }
    ++dumps_;
  }

  // A test's data stays below the notes, so a report that finds them finds it too.
  std::string make_path(const Destination& destination) {
    std::string path = std::filesystem::path(destination.notes_file).replace_extension(".gcda");
    if (destination.test.empty()) return path;
    const std::string parent = destination.notes_file.parent_path() / review::kDefaultTestsFolder;
    std::string& folder = test_folders_[{parent, destination.test}];
    if (folder.empty()) folder = review::make_test_folder(parent, destination.test);
    return folder + path;
  }

  const ImportOptions& options_;
  NotesFinder finder_;
  std::map<Destination, UnitData> sums_;
  std::map<std::pair<std::string, std::string>, std::string> test_folders_;  // by parent and test
  std::vector<std::string> refusals_;
  std::size_t dumps_ = 0;
};

}  // namespace

Imported import_logs(const ImportOptions& options) {
  Importer importer(options);
  for (const std::string& log : options.logs) importer.read_log(log);
  importer.report_refusals();
  return importer.write();
}

}  // namespace mcdc
