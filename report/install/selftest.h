// Checks an installation against the definitions, with one compiler.
#pragma once

#include <string>
#include <vector>

#include "install/compiler.h"
#include "install/selftest_program.h"

namespace mcdc::install {

struct SelftestSetup {
  Compiler compiler;
  std::string plugin;
  std::string gcov;                 // empty: as for `report`
  std::vector<std::string> flags;   // the user's own
  std::vector<std::string> runner;  // stands before the program: an emulator, say

  // Otherwise it is only compiled.
  bool runs_program() const { return compiler.is_native() || !runner.empty(); }
};

struct Trial {
  std::string name;  // "C++ -O2"
  std::vector<std::string> command;
  std::vector<std::string> faults;
};

// One for each language that the compiler has, each level, and lean mode.
std::vector<Trial> run_selftest(const SelftestSetup& setup, const SelftestProgram& program);

// What was checked and what came of it, in Markdown.
std::string selftest_record(const SelftestSetup& setup, const SelftestProgram& program,
                            const std::vector<Trial>& trials);

}  // namespace mcdc::install
