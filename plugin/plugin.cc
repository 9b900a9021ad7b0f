// mcdc.so: records which vectors of each decision run. docs/architecture.md follows one through.
#include "export/export.h"
#include "front_end.h"
#include "gcc.h"
#include "options.h"
#include "passes/pipeline.h"
#include "probe.h"
#include "tree/keep.h"
#include "tree/mark.h"
#include "unit.h"

namespace mcdc {
namespace {

// GCC's own check compares the folders it was configured with too, which conda rewrites in the
// headers but not in the compiler.
bool is_same_compiler(const plugin_gcc_version& running, const plugin_gcc_version& built_for) {
  const auto identity = [](const plugin_gcc_version& version) {
    std::string words = std::string(version.basever) + version.datestamp;
    std::istringstream arguments(version.configuration_arguments);
    for (std::string word; arguments >> word;) {
      if (word.starts_with("--target=") || word.starts_with("--enable-")) words += word;
    }
    return words;
  };
  return identity(running) == identity(built_for);
}

// The front end has set up its own hooks by now, and has read nothing yet.
void start_unit(void* /*event*/, void* plugin_name) {
  if (writes_precompiled_header()) return;  // the plugin will read the header's text instead
  const auto* name = static_cast<const char*>(plugin_name);
  if (!unit().options.as_optimised) keep_decisions_while_parsing(name);
  register_marking(name);
}

}  // namespace
}  // namespace mcdc

#pragma GCC visibility push(default)

int plugin_is_GPL_compatible;

// After an error of its own it returns 0, or GCC would add a second message.
int plugin_init(plugin_name_args* plugin, plugin_gcc_version* version) {
  if (!mcdc::is_same_compiler(*version, gcc_version)) {
    error(
        "mcdc: %qs was built for another compiler (GCC %s for %s) than this one (GCC %s); build it "
        "again with %<make -f Makefile.gcc GCC=this-compiler%>",
        plugin->full_name, gcc_version.basever, MCDC_TARGET, version->basever);
    return 0;
  }
  const std::optional<mcdc::Options> options = mcdc::parse_options(*plugin);
  if (!options || !mcdc::language() || mcdc::only_preprocesses() || !mcdc::check_coverage_flags()) {
    return 0;
  }
  mcdc::unit().options = *options;
  condition_coverage_flag = options->lean ? 0 : 1;
  warn_too_many_conditions = 0;  // gcov's limit of 64 is not ours

  mcdc::register_probe_roots(plugin->base_name);
  register_callback(plugin->base_name, PLUGIN_START_UNIT, mcdc::start_unit, plugin->base_name);
  mcdc::register_passes(plugin->base_name);
  if (!options->export_path.empty()) mcdc::exporter::register_export(plugin->base_name);
  return 0;
}

#pragma GCC visibility pop
