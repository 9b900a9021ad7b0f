// gcov's JSON for one object, tied to the plugin's notes.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "read/gcov_ties.h"

namespace mcdc {

// So many bytes after the JSON must be there to read.
inline constexpr std::size_t kGcovOutputPadding = 64;

class GcovOutput {
 public:
  // Both must outlive it. Of the unit, it needs gcov_functions and the size of each diagram.
  GcovOutput(const Gcno& gcno, const notes::Unit& unit);

  // Returns the counts of the `wanted` files, under the paths that the .gcno has for them. Several
  // threads may read the output for different functions at once. `numbered` is
  // SplitGcno::sources, if gcov was given a part.
  std::vector<SourceFile> read(std::string_view json,
                               const std::function<bool(const std::string& path)>& wanted,
                               std::span<const std::string> numbered = {});

  // One for each of Unit::decisions.
  std::vector<GcovView> take_views() { return ties_.take(); }

 private:
  std::vector<std::uint32_t> index_sources();

  const Gcno& gcno_;
  std::unordered_map<std::string, std::uint32_t> sources_;  // by normal path
  GcovTies ties_;
};

}  // namespace mcdc
