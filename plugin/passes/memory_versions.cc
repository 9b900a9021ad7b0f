#include "passes/memory_versions.h"

#include "passes/cfg.h"
#include "probe.h"

namespace mcdc {

tree MemoryVersions::seen_by(const gimple* statement) {
  tree used = gimple_vuse(statement);
  if (used == nullptr) return nullptr;
  if (same_as_.empty()) compute();
  return version_of(used);
}

tree MemoryVersions::version_of(tree name) const {
  tree earlier = TREE_CODE(name) == SSA_NAME ? same_as_[SSA_NAME_VERSION(name)] : nullptr;
  return earlier != nullptr ? earlier : name;
}

// Blocks come after those that lead to them. What arrives along a back edge is not yet known, so
// it counts as a version of its own, and so does the head of its loop.
//
//   (g && b) || g      read g, probe --+-- probe --+
//                                      +-----------+-- PHI, read g: the version of the first read
void MemoryVersions::compute() {
  same_as_.resize(vec_safe_length(SSANAMES(body_)));
  for (basic_block block : blocks_in_order(body_)) {
    if (const gphi* merge = get_virtual_phi(block)) {
      tree common = version_of(gimple_phi_arg_def(merge, 0));
      for (unsigned argument = 1; argument < gimple_phi_num_args(merge); ++argument) {
        if (version_of(gimple_phi_arg_def(merge, argument)) != common) common = nullptr;
      }
      same_as_[SSA_NAME_VERSION(gimple_phi_result(merge))] = common;
    }
    for_each_statement(block, [&](const gimple* statement) {
      if (!as_probe(statement)) return;
      same_as_[SSA_NAME_VERSION(gimple_vdef(statement))] = version_of(gimple_vuse(statement));
    });
  }
}

}  // namespace mcdc
