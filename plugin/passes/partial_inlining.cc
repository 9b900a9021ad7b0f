#include "passes/partial_inlining.h"

namespace mcdc {

void split_for_partial_inlining(function* body) {
  static opt_pass& split = *make_pass_feedback_split_functions(g);
  if (flag_partial_inlining == 0 || split.execute(body) == 0) return;
  cleanup_tree_cfg(TODO_update_ssa);
  free_dominance_info(CDI_DOMINATORS);
  cgraph_edge::rebuild_edges();
}

}  // namespace mcdc
