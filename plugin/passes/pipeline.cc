#include "passes/pipeline.h"

#include "notes/encoding.h"
#include "passes/combine.h"
#include "passes/counter_tables.h"
#include "passes/gcov_counters.h"
#include "passes/notes_file.h"
#include "passes/partial_inlining.h"
#include "passes/pass.h"
#include "passes/record.h"
#include "passes/recover.h"
#include "passes/shorten.h"
#include "passes/tie.h"
#include "passes/typed_tests.h"
#include "passes/vectors.h"
#include "tree/describe.h"
#include "tree/mark.h"
#include "unit.h"

namespace mcdc {
namespace {

void for_each_body(const std::function<void(function*)>& visit) {
  cgraph_node* node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (node->clone_of != nullptr && node->decl == node->clone_of->decl) continue;
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    visit(cfun);
    pop_cfun();
  }
}

void before_profile(function* /*none*/) {
  const Options& options = unit().options;
  if (options.lean) {
    // Only for the profile pass: `fork` and `exec` are wrapped later, if this flag is set.
    profile_arc_flag = 0;
    // Nothing reads GCC's graphs without their counters, and they take a sixth of the time.
    flag_profile_exclude_files = "^";
    return;
  }
  for_each_body([&](function* body) {
    if (options.functions.empty() || is_chosen_function(options, function_name(body->decl).plain)) {
      return tie_to_gcov(body);
    }
    DECL_ATTRIBUTES(body->decl) = tree_cons(get_identifier("no_profile_instrument_function"),
                                            NULL_TREE, DECL_ATTRIBUTES(body->decl));
  });
}

void after_profile(function* /*none*/) {
  profile_arc_flag = 1;
  if (!unit().options.lean) for_each_body(fold_condition_counters);
  for_each_body(assign_slots);
  reserve_joint_slots();
  list_unrecovered_decisions();
  complete_notes();
  if (unit().notes.slots == 0) return;
  tree vectors = allocate_vectors(notes::checksum(unit().encoded_notes));
  for_each_body([&](function* body) { record_vectors(body, vectors); });
  if (unit().options.lean && combines_stores()) for_each_body(split_for_partial_inlining);
}

}  // namespace

void register_passes(const char* plugin_name) {
  // As soon as there is a CFG: dead code has gone at every level, and OpenMP has outlined nothing.
  insert_pass(plugin_name, new FunctionPass("mcdc-recover", recover_decisions),
              PASS_POS_INSERT_AFTER, "cfg");
  // As soon as there is SSA form, while the tests are still as the user wrote them.
  insert_pass(plugin_name, new FunctionPass("mcdc-tests", keep_typed_tests), PASS_POS_INSERT_AFTER,
              "ssa");
  // Around the profile pass, so that gcov counts the CFG that it would without the plugin.
  insert_pass(plugin_name, new UnitPass("mcdc-tie", before_profile), PASS_POS_INSERT_BEFORE,
              "profile");
  insert_pass(plugin_name, new UnitPass("mcdc-record", after_profile), PASS_POS_INSERT_AFTER,
              "profile");

  // Last, so that the optimisers have known where each store goes.
  insert_pass(plugin_name, new FunctionPass("mcdc-combine", combine_stores), PASS_POS_INSERT_BEFORE,
              "optimized");
  insert_pass(plugin_name, new FunctionPass("mcdc-shorten", shorten_stores), PASS_POS_INSERT_BEFORE,
              "optimized");

  // The front end still has its names here.
  register_callback(
      plugin_name, PLUGIN_ALL_IPA_PASSES_START, [](void*, void*) { finish_marking(); }, nullptr);
  // GCC has made its tables of counters by then, and has placed no variable yet.
  register_callback(
      plugin_name, PLUGIN_ALL_IPA_PASSES_END, [](void*, void*) { keep_tables_out_of_ram(); },
      nullptr);
  // GCC has closed the .gcno by then.
  register_callback(
      plugin_name, PLUGIN_FINISH, [](void*, void*) { append_notes(); }, nullptr);
}

}  // namespace mcdc
