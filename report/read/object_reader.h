// Reads one object's notes and data, and gcov's output for it, into a Merger.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "read/gcov_output.h"
#include "read/locator.h"
#include "read/scope.h"
#include "read/unit.h"

namespace mcdc {

class ObjectReader {
 public:
  // `index` is the object's in the locator.
  ObjectReader(const Object& object, std::size_t index, Locator& locator, const Scope& scope);

  const Object& object() const { return object_; }
  bool is_needed();

  // Whether gcov, given the .gcno, would read just the data that we do.
  bool has_data_beside() const;

  // Adds its decisions and vectors. With `focus`, gcov is to see only the functions of the
  // decisions that it shows.
  void read(Merger& merger, bool for_gcov, const Selection* focus = nullptr);

  // After `read`: those that gcov is to see.
  const std::vector<Gcno::Function>& functions() const { return gcno_.functions; }

  // After `read`, if the data is not beside the notes: all of it as one .gcda, if there is any.
  std::optional<std::string> summed_data() const;

  // After `read`. Several threads may add the output for its parts at once.
  void add_gcov_output(std::string_view json, Merger& merger);
  void add_gcov_verdicts(Merger& merger);

 private:
  const SourceName& name(const std::string& path);
  void keep_functions_of(const Selection& focus);

  const Object& object_;
  std::size_t index_;
  Locator& locator_;
  const Scope& scope_;
  std::mutex mutex_;
  std::unordered_map<std::string, SourceName> names_;
  Gcno gcno_;
  notes::Unit unit_;
  std::optional<Gcda> sum_;
  std::optional<GcovOutput> gcov_;
  std::vector<std::uint32_t> origins_;
  std::vector<std::size_t> handles_;
};

}  // namespace mcdc
