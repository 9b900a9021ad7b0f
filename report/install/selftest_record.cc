#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "install/selftest.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/source_text.h"

namespace mcdc::install {
namespace {

constexpr std::array kColumns{"text",      "vectors", "unmasked",     "paired", "decision",
                              "condition", "masking", "unique-cause", "mcc"};

// Indented, it stays literal whatever it holds.
std::string literal_block(std::string_view text) {
  std::string block = "    ";
  for (const char character : text) {
    block += character;
    if (character == '\n') block += "    ";
  }
  return block + "\n\n";
}

std::string installation_section(const SelftestSetup& setup) {
  const auto hashed = [](const std::string& path) { return md5_of(read_file(path)); };
  return "## The installation\n\n" +
         literal_block(fmt::format(
             "gcov-mcdc  {}, MD5 {}\nplugin     {}, MD5 {}\ncompiler   {}, GCC {} for {}, MD5 {}\n"
             "gcov       {}\nrun by     {}",
             MCDC_VERSION, hashed("/proc/self/exe"), setup.plugin, hashed(setup.plugin),
             setup.compiler.program, setup.compiler.version, setup.compiler.target,
             hashed(setup.compiler.program), setup.gcov.empty() ? "from $GCOV or PATH" : setup.gcov,
             !setup.runs_program()  ? "nothing"
             : setup.runner.empty() ? "this machine"
                                    : shell_words(setup.runner)));
}

std::string scope_section(const SelftestSetup& setup, const SelftestProgram& program) {
  return fmt::format(
      "## What was checked\n\n"
      "The program at the end has {} decisions: every way to join up to four conditions with `&&`\n"
      "and `||`, with and without negations. Each trial compiled it and compared the text of each\n"
      "decision and condition. {}\n\n"
      "Not checked: macros, templates, unmeasured entries, merging, justifications, advice, test\n"
      "generation, importing from a target, and the report formats. This record is evidence for\n"
      "your own qualification of the tool; it is no qualification.\n\n",
      program.cases.size(),
      setup.runs_program()
          ? "It then ran the program, and compared the results, the vectors,\neach condition's "
            "verdicts and the five scores with what the definitions give."
          : "**The program was not run**, as the compiler is for another\nmachine: no vector or "
            "verdict was checked. `--run` names a way to run it.");
}

std::string expectations_section(const SelftestProgram& program) {
  std::string text = fmt::format(
      "## Expected values\n\n"
      "A vector is followed by its result. `unmasked` lists the outcomes seen unmasked, and "
      "`paired`\n"
      "the conditions that have a unique-cause pair; conditions count from 1.\n\n"
      "| line | {} |\n|---|",
      fmt::join(kColumns, " | "));
  for (std::size_t i = 0; i < kColumns.size(); ++i) text += "---|";
  for (const SelftestCase& each : program.cases) {
    Findings all = each.as_run;
    all["text"] = "`";
    for (const char character : each.as_compiled.at("text") + "`") {
      if (character == '|') all["text"] += '\\';
      all["text"] += character;
    }
    text += fmt::format("\n| {} |", each.line);
    for (const char* column : kColumns) text += fmt::format(" {} |", all.at(column));
  }
  return text + "\n\n";
}

}  // namespace

std::string selftest_record(const SelftestSetup& setup, const SelftestProgram& program,
                            const std::vector<Trial>& trials) {
  const auto passed = std::count_if(trials.begin(), trials.end(),
                                    [](const Trial& trial) { return trial.faults.empty(); });
  std::string text =
      fmt::format("# Self-test of gcov-mcdc\n\n{} of {} trials passed{}.\n\n", passed,
                  trials.size(), setup.runs_program() ? "" : ", compiled but not run");
  text += installation_section(setup) + scope_section(setup, program) + "## Trials\n\n";
  for (const Trial& trial : trials) {
    text += fmt::format("### {}: {}\n\n", trial.name, trial.faults.empty() ? "passed" : "FAILED");
    text += literal_block(shell_words(trial.command));
    for (const std::string& fault : trial.faults) text += literal_block(fault);
  }
  return text + expectations_section(program) + "## The program\n\n" +
         literal_block(program.source);
}

}  // namespace mcdc::install
