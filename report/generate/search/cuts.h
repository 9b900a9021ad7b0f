// Whatever kept the search from seeing all that the function can do. While there is none, a search
// that runs out of paths is a proof. Otherwise they tell why an objective is unknown.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "generate/subject.h"

namespace mcdc::generate {

// From the most telling to the least.
enum class CutKind : std::uint8_t {
  unsupported,
  time,
  restriction,
  solver,
  limit,
  patience,
  undefined,
  assumption,
};

struct Cause {
  std::string what;
  std::string where{};  // "door.c:12"; empty if it has no one place
};

class Cuts {
 public:
  void add(CutKind kind, const std::string& what, Site site);
  void add(CutKind kind, const std::string& what);

  bool empty() const { return counts_.empty(); }

  // The most telling of those on the way to an objective, given each block's distance to it.
  Cause blame(const Subject& subject, const std::vector<std::uint32_t>& distances) const;

 private:
  struct Cut {
    CutKind kind = CutKind::assumption;
    std::string what;
    bool has_site = false;
    Site site;

    auto operator<=>(const Cut&) const = default;
  };

  std::map<Cut, std::uint64_t> counts_;
};

}  // namespace mcdc::generate
