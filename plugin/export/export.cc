#include "export/export.h"

#include "export/exits.h"
#include "export/function.h"
#include "export/headers.h"
#include "export/tables.h"
#include "passes/pass.h"
#include "unit.h"

namespace mcdc::exporter {
namespace {

// Made on first use, once the front end has its types.
Tables& unit_tables() {
  static Tables tables = [] {
    Tables made;
    // A test must define all that the unit refers to, also from tables that no function reads.
    varpool_node* variable = nullptr;
    FOR_EACH_VARIABLE(variable) { made.global(variable->decl); }
    return made;
  }();
  return tables;
}

void export_function(function* body) {
  Tables& tables = unit_tables();
  const std::uint32_t index = tables.function(body->decl);
  ir::Function lowered = tables.program().functions[index];
  lowered.is_external = false;
  if (lowered.blocks.empty()) lower_function(tables, body, lowered);
  tables.program().functions[index] = std::move(lowered);
  remove_exit_marks(body);
}

std::vector<ir::Comparison> written_comparisons() {
  std::vector<ir::Comparison> all;
  for (const MarkedDecision& marked : unit().marked_decisions) {
    for (const ir::Comparison& comparison : marked.comparisons) {
      all.emplace_back(comparison).decision = marked.index;
    }
  }
  std::ranges::stable_sort(all, {}, &ir::Comparison::decision);
  return all;
}

void write_program(void* /*event*/, void* /*data*/) {
  unit_tables().program().comparisons = written_comparisons();
  notes::Writer writer;
  writer(ir::kFormatVersion, unit_tables().program());
  const std::string& path = unit().options.export_path;
  std::ofstream file(path, std::ios::binary);
  if (!(file << writer.take() << std::flush)) error("mcdc: cannot write %qs: %m", path.c_str());
}

}  // namespace

void register_export(const char* plugin_name) {
  register_exit_marking(plugin_name);
  // Here every probe stands, and nothing is inlined or optimised yet.
  insert_pass(plugin_name, new FunctionPass("mcdc-export", export_function, PROP_ssa),
              PASS_POS_INSERT_AFTER, "ssa");
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, write_program, nullptr);
}

}  // namespace mcdc::exporter
