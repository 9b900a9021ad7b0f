#include "generate/toolchain/toolchain.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "generate/library/data.h"
#include "generate/toolchain/decision_keys.h"
#include "install/plugins.h"
#include "model/error.h"
#include "notes/encoding.h"
#include "read/gcov_files.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/shell.h"

namespace mcdc::generate {
namespace {

// The search has seen each test end within a few million instructions.
constexpr std::chrono::seconds kTestTimeLimit{10};

std::vector<std::uint32_t> functions_named(const ir::Program& program, const std::string& wanted) {
  std::vector<std::uint32_t> exact;
  std::vector<std::uint32_t> partial;
  for (std::uint32_t index = 0; index < program.functions.size(); ++index) {
    const ir::Function& function = program.functions[index];
    if (function.blocks.empty()) continue;
    if (function.name == wanted || function.symbol == wanted) {
      exact.push_back(index);
    } else if (is_named(function, wanted) && !function.is_system) {
      partial.push_back(index);
    }
  }
  return exact.empty() ? partial : exact;
}

Gcno read_gcno(const std::string& path) { return parse_gcno(read_file(path), path); }

}  // namespace

Toolchain::Toolchain(CompileCommand command)
    : command_(std::move(command)), compiler_(install::identify(command_.compiler)) {
  if (command_.plugin.empty()) command_.plugin = install::find_plugin(compiler_);
}

ProcessResult Toolchain::compile(const std::vector<std::string>& flags,
                                 const std::vector<std::string>& more) const {
  std::vector<std::string> words = {compiler_.program, "-fplugin=" + command_.plugin};
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"--coverage", "-w", "-g0", "-pipe", "-U_FORTIFY_SOURCE"});
  words.insert(words.end(), more.begin(), more.end());
  ProcessResult result =
      run_process(words, {.folder = command_.folder, .environment = {{"TMPDIR", scratch_.path()}}});
  if (!result.succeeded())
    result.errors = fmt::format("`{}` {}:\n{}", shell_words(words), result.failure, result.errors);
  while (result.errors.ends_with('\n')) result.errors.pop_back();
  return result;
}

ir::Program Toolchain::export_program(const std::string& name,
                                      std::vector<std::string> flags) const {
  flags.insert(flags.begin(), {"-fplugin-arg-mcdc-export=" + scratch(name + ".gimple"),
                               "-fno-sanitize=all", "-fkeep-static-functions"});
  if (command_.source.ends_with(".h")) flags.emplace_back("-xc");
  if (command_.source.ends_with(".hpp") || command_.source.ends_with(".hh"))
    flags.emplace_back("-xc++");
  flags.insert(flags.end(), {"-S", command_.source_as_given, "-o", scratch(name + ".s")});
  const ProcessResult result = compile(command_.flags, flags);
  if (!result.succeeded()) throw Error(ExitStatus::bad_input, result.errors);

  const std::string bytes = read_file_if_readable(scratch(name + ".gimple")).value_or("");
  std::uint32_t version = 0;
  ir::Program program;
  notes::Reader reader(bytes);
  reader(version);
  if (version == ir::kFormatVersion) reader(program);
  if (version != ir::kFormatVersion || !reader.read_whole()) {
    throw Error(
        ExitStatus::bad_input,
        fmt::format("{}: {} exported nothing that this gcov-mcdc can read; the source must be C or "
                    "C++, and the plugin of the same release",
                    command_.source, command_.plugin));
  }
  return program;
}

// GCC folds `a + 1 > b` to `a >= b`, which hides an overflow that a test must avoid. Told to catch
// overflows it folds less, but then it may also keep a condition that the user's build
// loses. So both are compiled, side by side.
Subject Toolchain::export_function(const std::string& function) const {
  const bool wraps = std::any_of(
      command_.flags.begin(), command_.flags.end(),
      [](const std::string& flag) { return flag == "-fwrapv" || flag == "-fno-strict-overflow"; });
  std::array<std::optional<Subject>, 2> subjects;
  auto& [as_built, unfolded] = subjects;
  // GCC drops an inline function that nothing calls, and keeping them all is slow.
  for (const char* inlines : {"-fno-keep-inline-functions", "-fkeep-inline-functions"}) {
    parallel_for(wraps ? 1 : 2, 0, [&](std::size_t at) {
      const std::string name = at == 0 ? "as-built" : "unfolded";
      std::vector<std::string> flags = {inlines};
      if (at != 0) flags.insert(flags.end(), {"-ftrapv", "-fsanitize=signed-integer-overflow"});
      subjects.at(at) = subject_in(export_program(name, flags), name, function);
    });
    if (!as_built) continue;
    return std::move(unfolded && decisions_met(*unfolded) == decisions_met(*as_built) ? *unfolded
                                                                                      : *as_built);
  }
  throw Error(ExitStatus::usage,
              fmt::format("{} defines no function `{}`", command_.source, function));
}

std::optional<Subject> Toolchain::subject_in(ir::Program program, const std::string& name,
                                             const std::string& function) const {
  const std::vector<std::uint32_t> found = functions_named(program, function);
  if (found.empty()) return {};
  if (found.size() > 1) {
    std::string choices;
    for (const std::uint32_t index : found) {
      const ir::Function& each = program.functions[index];
      choices += fmt::format("\n  {}  ({}, line {})", each.symbol, each.name, each.line);
    }
    throw Error(
        ExitStatus::usage,
        fmt::format("several functions are named `{}`; give one's symbol:{}", function, choices));
  }
  if (program.functions[found.front()].is_member) {
    throw Error(
        ExitStatus::usage,
        fmt::format(
            "`{}` is a member function; tests can be generated only for free and static ones",
            function));
  }
  add_library_data(program);
  return Subject(std::move(program), read_notes(read_gcno(scratch(name + ".gcno"))), found.front());
}

std::optional<std::string> Toolchain::build_tests(const std::string& text, Framework framework,
                                                  bool is_cxx_source) const {
  const bool is_cxx = is_cxx_source || framework == Framework::googletest;
  const std::string file = scratch(is_cxx ? "tests.cc" : "tests.c");
  write_output(file, text);
  std::vector<std::string> flags = command_.flags;
  std::vector<std::string> more = {"-fplugin-arg-mcdc-lean",
                                   is_cxx ? "-xc++" : "-xc",
                                   file,
                                   "-o",
                                   scratch("tests"),
                                   "-dumpdir",
                                   scratch_.path() + '/',
                                   "-lm"};
  if (is_cxx) more.emplace_back("-lstdc++");
  if (is_cxx != is_cxx_source) {
    std::erase_if(flags, [](const std::string& flag) {
      return flag.starts_with("-std=") || flag == "-ansi";
    });
    flags.emplace_back("-fpermissive");
  }
  if (framework == Framework::googletest) {
    write_output(scratch("include/gtest/gtest.h"), googletest_stand_in());
    flags.insert(flags.begin(), "-I" + scratch("include"));
  }
  const ProcessResult result = compile(flags, more);
  return result.succeeded() ? std::nullopt : std::optional(result.errors);
}

std::vector<CheckedTest> Toolchain::run_tests(std::size_t count, const Subject& subject,
                                              const Objectives& objectives) const {
  const Gcno gcno = read_gcno(scratch("tests.gcno"));
  const notes::Unit unit = read_notes(gcno);
  std::map<DecisionKey, const notes::Decision*> built;
  for (DecisionKey& key : keys_of(unit))
    built.emplace(std::move(key), &unit.decisions[built.size()]);
  const std::vector<DecisionKey> keys = keys_of(subject.unit());

  std::vector<CheckedTest> checked(count);
  parallel_for(count, 0, [&](std::size_t index) {
    const std::string name = test_name(index);
    const ProcessResult result = run_process(
        {scratch("tests"), name}, {scratch_.path(),
                                   {{"GCOV_PREFIX", scratch(name)}, {"GCOV_PREFIX_STRIP", "999"}},
                                   kTestTimeLimit});
    const std::string path = scratch(name + "/tests.gcda");
    const std::optional<std::string> data = read_file_if_readable(path);
    checked[index].failure = result.failure;
    if (result.errors.find("runtime error:") != std::string::npos)
      checked[index].failure = "had undefined behaviour";
    if (!data || !checked[index].failure.empty()) return;
    const Gcda gcda = parse_gcda(*data, path);
    check_belongs(gcda, gcno, unit);
    const std::string slots = recorded_slots(gcda, unit);
    for (const auto& [decision, tracked] : objectives.decisions()) {
      const auto found = built.find(keys[decision]);
      if (slots.empty() || found == built.end() || found->second->first_slot == notes::kNone ||
          found->second->diagram != subject.unit().decisions[decision].diagram) {
        continue;
      }
      for (std::uint64_t number = 0; number < tracked.paths.count(); ++number) {
        if (slots[found->second->first_slot + number] != 0)
          checked[index].vectors.push_back(tracked.first_fact + number);
      }
    }
  });
  return checked;
}

}  // namespace mcdc::generate
