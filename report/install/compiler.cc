#include "install/compiler.h"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <sstream>
#include <string_view>

#include "model/error.h"
#include "read/paths.h"
#include "support/process.h"

namespace mcdc::install {
namespace {

constexpr long kOldestGcc = 14;

std::string ask(const std::string& program, const char* question) {
  const ProcessResult answer = run_process({program, question});
  return answer.succeeded() ? answer.output.substr(0, answer.output.find('\n')) : "";
}

// As Make takes it, $CC may be "ccache gcc -m32".
std::string default_compiler() {
  const char* const variable = std::getenv("CC");
  if (variable == nullptr) return "gcc";
  if (find_program(variable)) return variable;
  std::istringstream words(variable);
  for (std::string word; words >> word;) {
    if (!is_launcher(word)) return word;
  }
  return "gcc";
}

}  // namespace

bool is_launcher(const std::string& program) {
  const std::string_view name = paths::base_name(program);
  return name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc";
}

std::optional<std::string> Compiler::gcov() const {
  const std::size_t name = program.rfind('/');
  for (const std::string_view driver : {"gcc", "g++", "c++", "cc"}) {
    const std::size_t at = program.rfind(driver);
    if (at != std::string::npos && at > name) {
      return find_program(std::string(program).replace(at, driver.size(), "gcov"));
    }
  }
  return std::nullopt;
}

bool Compiler::is_native() const {
  utsname host{};
  uname(&host);
  return target.starts_with(host.machine) && target.find("linux") != std::string::npos;
}

Compiler identify(std::string name) {
  if (name.empty()) name = default_compiler();
  const std::optional<std::string> program = find_program(name);
  if (!program) throw Error(ExitStatus::bad_input, fmt::format("no compiler `{}` found", name));

  Compiler compiler{*program, ask(*program, "-dumpmachine"), ask(*program, "-dumpfullversion"),
                    ask(*program, "-print-file-name=plugin")};
  if (std::strtol(compiler.version.c_str(), nullptr, 10) < kOldestGcc) {
    const std::string it_is = compiler.version.empty() ? "not GCC" : "GCC " + compiler.version;
    throw Error(ExitStatus::bad_input,
                fmt::format("{} is {}, and the plugin needs GCC {} or later; name such a compiler",
                            *program, it_is, kOldestGcc));
  }
  return compiler;
}

}  // namespace mcdc::install
