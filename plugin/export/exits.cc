#include "export/exits.h"

#include "passes/cfg.h"
#include "passes/pass.h"

namespace mcdc::exporter {
namespace {

constexpr const char* kExitMark = "mcdc exit";

gimple* make_exit_mark(location_t location) {
  gasm* mark = gimple_build_asm_vec(kExitMark, nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile(mark, true);
  gimple_set_location(mark, location);
  return mark;
}

tree mark_return(gimple_stmt_iterator* at, bool* /*handled*/, walk_stmt_info* /*walk*/) {
  if (gimple_code(gsi_stmt(*at)) == GIMPLE_RETURN) {
    gsi_insert_before(at, make_exit_mark(gimple_location(gsi_stmt(*at))), GSI_SAME_STMT);
  }
  return NULL_TREE;
}

void mark_exits(function* body) {
  auto* outermost = as_a<gbind*>(gimple_seq_first_stmt(gimple_body(body->decl)));
  gimple_seq* statements = gimple_bind_body_ptr(outermost);
  walk_stmt_info walk{};
  walk_gimple_seq_mod(statements, mark_return, nullptr, &walk);
  // If nothing reaches the closing brace, this mark goes with the other dead code.
  if (VOID_TYPE_P(TREE_TYPE(TREE_TYPE(body->decl))) && gimple_seq_may_fallthru(*statements)) {
    gimple_seq_add_stmt(statements, make_exit_mark(body->function_end_locus));
  }
}

}  // namespace

void register_exit_marking(const char* plugin_name) {
  insert_pass(plugin_name, new FunctionPass("mcdc-exits", mark_exits, PROP_gimple_any),
              PASS_POS_INSERT_BEFORE, "lower");
}

bool is_exit_mark(const gimple* statement) {
  const auto* assembly = dyn_cast<const gasm*>(statement);
  return assembly != nullptr && strcmp(gimple_asm_string(assembly), kExitMark) == 0;
}

void remove_exit_marks(function* body) {
  for_each_statement(body, [](gimple* statement) {
    if (is_exit_mark(statement)) remove_statement(statement);
  });
}

}  // namespace mcdc::exporter
