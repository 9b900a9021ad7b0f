// Reads one object's notes and data, and gcov's output for it, into a Merger.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "read/gcno_split.h"
#include "read/gcov_output.h"
#include "read/locator.h"
#include "read/scope.h"
#include "read/unit.h"

namespace mcdc {

class ObjectReader {
 public:
  // `index` is the object's in the locator. With `focus`, gcov is to see only the functions of the
  // decisions that it shows.
  ObjectReader(const Object& object, std::size_t index, Locator& locator, const Scope& scope,
               const Selection* focus = nullptr);

  const Object& object() const { return object_; }
  bool is_needed();

  // Adds its decisions and vectors.
  void read(Merger& merger, bool for_gcov);

  // Whether gcov's input depends on `read`. If not, another thread may make it meanwhile.
  bool must_precede_gcov();
  SplitGcno split_for_gcov(std::size_t least_parts);
  // All its data as one, if it has any.
  std::optional<Gcda> take_data_for_gcov();

  // After `read`. Several threads may add the output for its parts at once.
  void add_gcov_output(std::string_view json, std::span<const std::string> numbered,
                       Merger& merger);
  void add_gcov_verdicts(Merger& merger);

 private:
  const SourceName& name(const std::string& path);
  bool wants_counts_of(const std::string& path);
  bool has_data_beside() const;
  const std::string& notes_file();
  void keep_functions_in_focus();

  const Object& object_;
  std::size_t index_;
  Locator& locator_;
  const Scope& scope_;
  const Selection* focus_;
  std::optional<bool> precedes_gcov_;
  std::mutex mutex_;
  std::unordered_map<std::string, SourceName> names_;
  std::optional<std::string> notes_file_;
  Gcno gcno_;
  notes::Unit unit_;
  std::optional<Gcda> sum_;
  std::optional<GcovOutput> gcov_;
  std::vector<std::uint32_t> origins_;
  std::vector<std::size_t> handles_;
};

}  // namespace mcdc
