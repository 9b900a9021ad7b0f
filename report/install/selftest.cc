#include "install/selftest.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "criteria/criteria.h"
#include "install/plugins.h"
#include "model/error.h"
#include "read/load.h"
#include "support/outputs.h"
#include "support/parallel.h"
#include "support/process.h"

namespace mcdc::install {
namespace {

constexpr std::chrono::seconds kStepLimit{120};
constexpr const char* kSourceName = "selftest.c";

Findings findings_of(const Decision& decision) {
  const Verdict verdict = judge(decision);
  std::vector<std::string> conditions;
  std::vector<std::string> unmasked;
  std::vector<std::size_t> paired;
  for (std::size_t i = 0; i < decision.conditions.size(); ++i) {
    conditions.push_back(decision.conditions[i].text);
    if (verdict.conditions[i].unmasked.has(false)) unmasked.push_back(fmt::format("{}F", i + 1));
    if (verdict.conditions[i].unmasked.has(true)) unmasked.push_back(fmt::format("{}T", i + 1));
    if (verdict.conditions[i].unique_cause) paired.push_back(i + 1);
  }
  std::set<std::string> vectors;
  for (const Vector& ran : decision.vectors) {
    vectors.insert(fmt::format("{}:{:d}", ran.values, ran.result));
  }
  Findings findings{{"text", decision.text},
                    {"conditions", fmt::format("{}", fmt::join(conditions, ", "))},
                    {"vectors", fmt::format("{}", fmt::join(vectors, " "))},
                    {"unmasked", fmt::format("{}", fmt::join(unmasked, " "))},
                    {"paired", fmt::format("{}", fmt::join(paired, " "))}};
  for (const Criterion criterion : kCriteria) {
    const Coverage& coverage = verdict.totals[criterion];
    findings[std::string(name(criterion))] = fmt::format("{}/{}", coverage.covered, coverage.total);
  }
  return findings;
}

std::vector<std::string> faults_in(const Report& report, const SelftestProgram& program, bool ran) {
  if (report.decisions.size() != program.cases.size() || !report.unmeasured.empty()) {
    return {fmt::format("{} decisions were measured and {} were not, but the program has {}",
                        report.decisions.size(), report.unmeasured.size(), program.cases.size())};
  }
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < program.cases.size(); ++i) {
    const SelftestCase& wanted = program.cases[i];
    const Findings got = findings_of(report.decisions[i]);
    Findings expected = wanted.as_compiled;
    if (ran) expected.insert(wanted.as_run.begin(), wanted.as_run.end());
    for (const auto& [what, value] : expected) {
      if (got.at(what) == value) continue;
      faults.push_back(fmt::format("line {}, {}: expected `{}`, got `{}`", wanted.line, what, value,
                                   got.at(what)));
    }
  }
  return faults;
}

void run_step(const std::vector<std::string>& command, const std::string& folder) {
  const ProcessResult result = run_process(
      command, {.folder = folder, .environment = {{"TMPDIR", folder}}, .time_limit = kStepLimit});
  if (result.succeeded()) return;
  throw Error(ExitStatus::bad_input,
              fmt::format("{} {}\n{}", command.front(), result.failure, result.errors));
}

std::vector<std::string> run_trial(const SelftestSetup& setup, const SelftestProgram& program,
                                   const std::vector<std::string>& command) {
  const ScratchFolder scratch;
  write_output(scratch.path() + "/" + kSourceName, program.source);
  try {
    run_step(command, scratch.path());
    if (setup.runs_program()) {
      std::vector<std::string> run = setup.runner;
      run.push_back(scratch.path() + "/selftest");
      run_step(run, scratch.path());
    }
    LoadOptions options;
    options.where = {scratch.path()};
    options.root = scratch.path();
    options.gcov = setup.gcov;
    options.expects_data = setup.runs_program();
    return faults_in(load(options).report, program, setup.runs_program());
  } catch (const Error& error) {
    return {error.what()};
  }
}

Trial plan_trial(const SelftestSetup& setup, bool cxx, const std::string& level, bool lean) {
  Trial trial{fmt::format("{} {}{}", cxx ? "C++" : "C", level, lean ? " lean" : ""),
              coverage_flags(setup.plugin, lean),
              {}};
  std::vector<std::string>& command = trial.command;
  command.insert(command.begin(), setup.compiler.program);
  command.insert(command.end(), {cxx ? "-xc++" : "-xc", kSourceName, "-xnone"});
  command.insert(command.end(), setup.flags.begin(), setup.flags.end());
  // After the user's flags, which may hold a level of their own, and -Werror.
  command.insert(command.end(), {level, "-w"});
  if (setup.runs_program()) {
    command.insert(command.end(), {"-o", "selftest"});
  } else {
    command.emplace_back("-c");
  }
  return trial;
}

}  // namespace

std::vector<Trial> run_selftest(const SelftestSetup& setup, const SelftestProgram& program) {
  const bool has_cxx =
      run_process({setup.compiler.program, "-xc++", "-E", "/dev/null"}).succeeded();
  std::vector<Trial> trials;
  for (const bool cxx : {false, true}) {
    if (cxx && !has_cxx) continue;
    for (const char* level : {"-O0", "-O2", "-Os"}) {
      trials.push_back(plan_trial(setup, cxx, level, false));
    }
    trials.push_back(plan_trial(setup, cxx, "-Os", true));
  }
  // A runner may stand for one board, which takes one program at a time.
  parallel_for(trials.size(), setup.runner.empty() ? 0 : 1, [&](std::size_t i) {
    trials[i].faults = run_trial(setup, program, trials[i].command);
  });
  return trials;
}

}  // namespace mcdc::install
