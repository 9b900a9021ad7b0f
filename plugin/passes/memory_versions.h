// Which statements of a function see the same memory, if the probes' own stores are disregarded.
#pragma once

#include "gcc.h"

namespace mcdc {

class MemoryVersions {
 public:
  explicit MemoryVersions(function* body) : body_(body) {}

  // The same for two statements only if nothing between them can write. Null if it reads none.
  tree seen_by(const gimple* statement);

 private:
  void compute();
  tree version_of(tree name) const;

  function* body_;
  std::vector<tree> same_as_;  // by SSA version; null for one that is a version of its own
};

}  // namespace mcdc
