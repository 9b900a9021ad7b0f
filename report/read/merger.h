// Unites what objects and saved reports say into one Report, the same in any order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/model.h"

namespace mcdc {

// What one input contributes. Paths are relative to the root. Each decision and unmeasured entry
// lists in `versions` the MD5 of its file, and a decision's measurements are in its instances.
struct Contribution {
  std::vector<Build> builds;
  std::vector<SourceFile> files;  // an entry for each version
  std::vector<Decision> decisions;
  std::vector<Unmeasured> unmeasured;
};

class Merger {
 public:
  // Several threads may add at once. Returns a handle for each decision.
  std::vector<std::size_t> add(Contribution more);

  // Adds measurements to decisions that were added before, by their handles.
  void add(std::vector<std::pair<std::size_t, Instance>> measurements);

  std::set<std::string> file_names() const;

  // Drops what is void, and sorts. `root` is where to look for the version of a file on disk.
  Report finish(const std::string& root) &&;

 private:
  using BuildKey = std::tuple<std::string, std::string, std::string, std::string, bool, bool>;

  // Indices of entries, by their site.
  using BySite = std::unordered_multimap<std::uint64_t, std::size_t>;
  // Tables for each file stay in the processor's cache, however large the project is.
  struct FileEntries {
    BySite decisions;
    BySite unmeasured;
  };

  std::size_t add_decision(Decision decision, BySite& sites);
  void add_instance(std::size_t decision, Instance instance);
  void add_unmeasured(Unmeasured entry);
  bool is_void(const Unmeasured& entry, const SourceFile& file, const FileEntries& entries) const;

  std::mutex mutex_;
  std::map<BuildKey, Build> builds_;
  std::map<std::string, std::map<std::string, SourceFile>> files_;  // by path and MD5
  std::vector<Decision> decisions_;
  std::vector<Unmeasured> unmeasured_;
  std::map<std::string, FileEntries> entries_;  // by path
  // For decisions with several instances: where each is, by decision and name.
  std::map<std::pair<std::size_t, std::string>, std::size_t> instances_;
};

}  // namespace mcdc
