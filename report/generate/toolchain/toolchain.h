// The two uses of the user's compiler: exporting the source, and checking the generated tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generate/objectives/objectives.h"
#include "generate/subject.h"
#include "generate/test_file/test_file.h"
#include "generate/toolchain/compile_command.h"
#include "install/compiler.h"
#include "support/outputs.h"
#include "support/process.h"

namespace mcdc::generate {

struct CheckedTest {
  std::string failure;        // empty if it ran to its end
  std::vector<Fact> vectors;  // that the plugin recorded, ascending
};

class Toolchain {
 public:
  explicit Toolchain(CompileCommand command);

  // `function` is a name, with or without its namespaces, or a symbol.
  Subject export_function(const std::string& function) const;

  bool can_run() const { return compiler_.is_native(); }
  const std::string& target() const { return compiler_.target; }

  // Nothing if it builds; else what the compiler said. `text` includes the source by its full path.
  std::optional<std::string> build_tests(const std::string& text, Framework framework,
                                         bool is_cxx_source) const;
  std::vector<CheckedTest> run_tests(std::size_t count, const Subject& subject,
                                     const Objectives& objectives) const;

 private:
  ProcessResult compile(const std::vector<std::string>& flags,
                        const std::vector<std::string>& more) const;
  std::string scratch(const std::string& name) const { return scratch_.path() + '/' + name; }
  // `name` is that of its files in the scratch folder.
  ir::Program export_program(const std::string& name, std::vector<std::string> flags) const;
  std::optional<Subject> subject_in(ir::Program program, const std::string& name,
                                    const std::string& function) const;

  CompileCommand command_;
  install::Compiler compiler_;
  ScratchFolder scratch_;
};

}  // namespace mcdc::generate
