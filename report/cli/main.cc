#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <vector>

#include "cli/command.h"
#include "model/error.h"
#include "support/interrupt.h"
#include "support/memory.h"

namespace mcdc::cli {
namespace {

constexpr int kInternalError = 70;  // EX_SOFTWARE

void print_usage() {
  fmt::print("usage: gcov-mcdc COMMAND [ARGUMENT...]\n\n");
  for (const auto& [name, command] : commands()) fmt::print("  {:10}{}\n", name, command.summary);
  fmt::print("\n`gcov-mcdc COMMAND --help` lists a command's options.\n");
}

ExitStatus run(const std::vector<std::string>& arguments) {
  if (arguments.empty()) throw Error(ExitStatus::usage, "no command given; try `gcov-mcdc --help`");
  const std::string& name = arguments.front();
  if (name == "--help" || name == "-h") {
    print_usage();
    return ExitStatus::done;
  }
  if (name == "--version") {
    fmt::print("gcov-mcdc {}\n", MCDC_VERSION);
    return ExitStatus::done;
  }
  const auto found = commands().find(name);
  if (found == commands().end()) {
    throw Error(ExitStatus::usage, fmt::format("no command `{}`; try `gcov-mcdc --help`", name));
  }
  return found->second.run({arguments.begin() + 1, arguments.end()});
}

}  // namespace
}  // namespace mcdc::cli

int main(int argc, char** argv) {
  mcdc::tune_allocator();
  mcdc::clean_up_at_interrupt();
  try {
    return static_cast<int>(mcdc::cli::run({argv + 1, argv + argc}));
  } catch (const mcdc::Error& error) {
    fmt::print(stderr, "gcov-mcdc: error: {}\n", error.what());
    return static_cast<int>(error.status());
  } catch (const std::exception& error) {
    // Catching it lets destructors remove unfinished outputs.
    fmt::print(stderr, "gcov-mcdc: internal error: {}\n", error.what());
    return mcdc::cli::kInternalError;
  }
}
