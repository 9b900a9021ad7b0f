#include "install/plugins.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "model/error.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/parallel.h"
#include "support/process.h"
#include "support/source_text.h"

namespace mcdc::install {
namespace {

namespace fs = std::filesystem;

// scripts/install/install.cmake lays out what is under it.
fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

// GCC loads only a plugin for its own configuration, which two of one version need not share.
fs::path cached_plugin(const Compiler& compiler) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  const fs::path root = cache != nullptr && *cache != '\0'
                            ? fs::path(cache)
                            : fs::path(home != nullptr ? home : "/") / ".cache";
  const std::string name =
      fmt::format("{}-{}-{:.8}", compiler.target, compiler.version, md5_of(compiler.plugin_folder));
  return root / "gcov-mcdc/plugins" / MCDC_VERSION / name / "mcdc.so";
}

std::vector<fs::path> candidates(const Compiler& compiler) {
  const bool in_build_folder = fs::exists(prefix() / "CMakeCache.txt");
  std::vector<fs::path> paths;
  std::error_code no_such_folder;
  for (const fs::path& folder : fs::directory_iterator(
           in_build_folder ? prefix() : prefix() / "lib/gcov-mcdc", no_such_folder)) {
    paths.push_back(folder / "mcdc.so");
  }
  std::sort(paths.begin(), paths.end());
  paths.push_back(cached_plugin(compiler));
  paths.push_back(fs::path(compiler.plugin_folder) / "mcdc.so");
  return paths;
}

ProcessResult try_plugin(const Compiler& compiler, const fs::path& plugin) {
  const ScratchFolder scratch;
  return run_process(
      {compiler.program, "--coverage", "-fplugin=" + plugin.string(), "-S", "-xc", "/dev/null"},
      {.folder = scratch.path()});
}

std::optional<std::string> fitting_plugin(const Compiler& compiler) {
  for (const fs::path& plugin : candidates(compiler)) {
    std::error_code unreadable;
    if (fs::exists(plugin, unreadable) && try_plugin(compiler, plugin).succeeded()) {
      return plugin.lexically_normal();
    }
  }
  return std::nullopt;
}

void require_headers(const Compiler& compiler) {
  if (fs::exists(fs::path(compiler.plugin_folder) / "include/gcc-plugin.h")) return;
  throw Error(
      ExitStatus::bad_input,
      fmt::format("{0} has no plugin headers; install them (on Debian, gcc-{1}-plugin-dev{2}), "
                  "then run `gcov-mcdc flags --build {0}`",
                  compiler.program, compiler.version.substr(0, compiler.version.find('.')),
                  compiler.is_native() ? "" : "-" + compiler.target));
}

void build_plugin(const Compiler& compiler, const fs::path& plugin) {
  // Make cannot name a file with a space in its path, so it runs beside links to the sources.
  const ScratchFolder scratch;
  const fs::path folder = scratch.path();
  for (const char* entry : {"Makefile.gcc", "plugin"}) {
    fs::create_symlink(prefix() / "share/gcov-mcdc" / entry, folder / entry);
  }
  const ProcessResult made = run_process({"make", "-s", fmt::format("-j{}", available_jobs()), "-f",
                                          "Makefile.gcc", "GCC=" + compiler.program, "OUT=."},
                                         {.folder = folder, .environment = {{"TMPDIR", folder}}});
  const ProcessResult tried = made.succeeded() ? try_plugin(compiler, folder / "mcdc.so") : made;
  if (!tried.succeeded()) {
    throw Error(
        ExitStatus::bad_input,
        fmt::format("cannot build the plugin for {} from {}: {} {}\n{}", compiler.program,
                    (prefix() / "share/gcov-mcdc").string(),
                    made.succeeded() ? "the compiler" : "make", tried.failure, tried.errors));
  }
  write_output(plugin, read_file(folder / "mcdc.so"));
}

}  // namespace

std::string find_plugin(const Compiler& compiler) {
  if (const std::optional<std::string> plugin = fitting_plugin(compiler)) return *plugin;
  require_headers(compiler);
  throw Error(
      ExitStatus::bad_input,
      fmt::format("no plugin is built for {0} (GCC {1}, {2}); run `gcov-mcdc flags --build {0}`",
                  compiler.program, compiler.version, compiler.target));
}

std::string find_or_build_plugin(const Compiler& compiler) {
  if (const std::optional<std::string> plugin = fitting_plugin(compiler)) return *plugin;
  require_headers(compiler);
  const fs::path plugin = cached_plugin(compiler);
  fmt::print(stderr, "gcov-mcdc: building {}\n", plugin.string());
  build_plugin(compiler, plugin);
  return plugin;
}

std::vector<std::string> coverage_flags(const std::string& plugin, bool lean) {
  std::vector<std::string> flags{"--coverage", "-fplugin=" + plugin};
  if (lean) flags.emplace_back("-fplugin-arg-mcdc-lean");
  return flags;
}

}  // namespace mcdc::install
