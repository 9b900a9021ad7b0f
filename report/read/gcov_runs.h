// The runs of gcov that report on some objects, and the files that it is given.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "read/object_reader.h"
#include "support/outputs.h"

namespace mcdc {

// Gives one line of gcov's output.
struct GcovInput {
  ObjectReader* reader = nullptr;
  std::string notes;                     // a .gcno, with any data beside it
  std::span<const std::string> sources;  // if it names them by number
  std::size_t size = 0;
};

class GcovRuns {
 public:
  // Objects whose data is not beside their notes, or that have a focus, must have been read.
  // `shares` is the number of processors to keep busy.
  GcovRuns(std::deque<ObjectReader>& readers, std::size_t shares);

  const std::vector<std::vector<GcovInput>>& runs() const { return runs_; }

 private:
  void add_parts(ObjectReader& reader, std::size_t shares);

  std::vector<GcovInput> inputs_;
  std::deque<std::vector<std::string>> sources_;
  std::optional<ScratchFolder> scratch_;
  std::vector<std::vector<GcovInput>> runs_;
};

}  // namespace mcdc
