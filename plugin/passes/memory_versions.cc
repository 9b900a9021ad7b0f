#include "passes/memory_versions.h"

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
  std::vector<int> order(n_basic_blocks_for_fn(body_));
  order.resize(pre_and_rev_post_order_compute_fn(body_, nullptr, order.data(), false));
  for (const int index : order) {
    basic_block block = BASIC_BLOCK_FOR_FN(body_, index);
    if (const gphi* merge = get_virtual_phi(block)) {
      tree common = version_of(gimple_phi_arg_def(merge, 0));
      for (unsigned argument = 1; argument < gimple_phi_num_args(merge); ++argument) {
        if (version_of(gimple_phi_arg_def(merge, argument)) != common) common = nullptr;
      }
      same_as_[SSA_NAME_VERSION(gimple_phi_result(merge))] = common;
    }
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      const gimple* statement = gsi_stmt(at);
      if (!as_probe(statement)) continue;
      same_as_[SSA_NAME_VERSION(gimple_vdef(statement))] = version_of(gimple_vuse(statement));
    }
  }
}

}  // namespace mcdc
