#include "generate/generation.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "generate/objectives/measured.h"
#include "generate/search/search.h"
#include "generate/search/suite.h"
#include "generate/toolchain/toolchain.h"
#include "model/error.h"

namespace mcdc::generate {
namespace {

// The rest of the time limit is for choosing the tests.
constexpr double kSearchShare = 0.85;

std::string include_path(const std::string& source, const std::string& output) {
  const std::filesystem::path folder = std::filesystem::absolute(output).parent_path();
  return std::filesystem::relative(source, folder);
}

struct ChosenTest {
  RunPtr run;
  std::vector<Fact> shown;
};

// For each objective that the tests meet, the first test to show each side that `known` lacks.
std::map<std::uint32_t, std::vector<std::size_t>> witnesses_in(
    const Objectives& objectives, const Ledger& known, const std::vector<ChosenTest>& tests) {
  std::map<Side, std::size_t> first;
  for (std::size_t test = 0; test < tests.size(); ++test) {
    for (const Fact fact : tests[test].shown) {
      for (const Side side : objectives.sides_of(fact)) first.try_emplace(side, test);
    }
  }
  std::map<std::uint32_t, std::vector<std::size_t>> witnesses;
  for (std::uint32_t index = 0; index < objectives.way_count(); ++index) {
    const Way& way = objectives.way(index);
    if (!known.needs_test(way.objective)) continue;
    std::set<std::size_t> needed;
    bool is_whole = true;
    for (Side side{index, 0}; side.side < way.sides.size(); ++side.side) {
      if (known.is_shown(side)) continue;
      is_whole = is_whole && first.contains(side);
      if (is_whole) needed.insert(first[side]);
    }
    if (is_whole) witnesses.try_emplace(way.objective, needed.begin(), needed.end());
  }
  return witnesses;
}

bool comes_before(const Objective& a, const Objective& b) {
  return std::tie(a.file, a.position, a.kind, a.unit) <
         std::tie(b.file, b.position, b.kind, b.unit);
}

// Of a decision, a test's comment names the masking outcomes and not the weaker ones.
std::vector<Objective> worth_naming(const std::vector<Objective>& met) {
  std::vector<Objective> named = met;
  std::erase_if(named, [&](const Objective& weak) {
    return weak.kind <= Objective::Kind::condition &&
           std::ranges::any_of(met, [&](const Objective& strong) {
             return strong.kind == Objective::Kind::masking && strong.decision == weak.decision;
           });
  });
  std::stable_sort(named.begin(), named.end(), comes_before);
  return named;
}

class Generator {
 public:
  explicit Generator(const Request& request)
      : request_(request),
        toolchain_(request.command),
        subject_(toolchain_.export_function(request.function)),
        restrictions_(subject_, request.values, request.sizes),
        objectives_(subject_, request.scope),
        known_(request.measured != nullptr ? ledger_from(*request.measured, subject_, objectives_)
                                           : Ledger(objectives_)),
        bench_(subject_, objectives_, restrictions_, request.loop_bound) {}

  Generation run() {
    generation_.function = subject_.function(subject_.entry()).name;
    generation_.criterion = request_.scope.criterion;
    const auto start = std::chrono::steady_clock::now();
    const Findings findings = search(
        bench_, known_,
        std::chrono::duration_cast<std::chrono::milliseconds>(request_.time_limit * kSearchShare));
    for (const RunPtr& run : choose_tests(bench_, known_, findings, start + request_.time_limit)) {
      tests_.push_back({run, run->facts});
    }
    generation_.search_time = std::chrono::steady_clock::now() - start;

    if (!request_.runs) {
      generation_.why_not_run = "--no-run was given";
    } else if (!toolchain_.can_run()) {
      generation_.why_not_run =
          fmt::format("this machine cannot run code for {}", toolchain_.target());
    } else if (!tests_.empty()) {
      check();
    }
    generation_.text = file_text(include_path(request_.command.source, request_.output));
    generation_.test_count = tests_.size();
    conclude(findings);
    return std::move(generation_);
  }

 private:
  std::string file_text(const std::string& source) const {
    if (source.find_first_of("\"\n") != std::string::npos) {
      throw Error(ExitStatus::usage, fmt::format("{}: #include cannot name this path", source));
    }
    TestFile file{request_.framework, source, request_.scope.criterion, {}};
    for (const ChosenTest& test : tests_) file.tests.push_back({test.run, {}});
    for (const auto& [objective, tests] : witnesses_in(objectives_, known_, tests_)) {
      for (const std::size_t test : tests)
        file.tests[test].purpose.push_back(objectives_.all()[objective]);
    }
    for (TestFile::Test& test : file.tests) test.purpose = worth_naming(test.purpose);
    return write_test_file(subject_, bench_.inputs, file);
  }

  // From here on only what was recorded counts. Entry, exits and boundaries are not recorded: they
  // count where a test recorded just the vectors that the search expected of it.
  void check() {
    generation_.build_errors = toolchain_.build_tests(
        file_text(request_.command.source), request_.framework, subject_.program().is_cxx);
    if (generation_.build_errors) {
      generation_.why_not_run = "they do not build";
      return;
    }
    const std::vector<CheckedTest> checked =
        toolchain_.run_tests(tests_.size(), subject_, objectives_);
    for (std::size_t index = checked.size(); index-- > 0;) {
      std::vector<Fact>& shown = tests_[index].shown;
      std::vector<Fact> expected = shown;
      std::erase_if(expected, [&](Fact fact) { return !objectives_.is_vector(fact); });
      if (!checked[index].failure.empty()) {
        generation_.warnings.push_back(
            fmt::format("a test {}, so it was left out", checked[index].failure));
        tests_.erase(tests_.begin() + static_cast<std::ptrdiff_t>(index));
      } else if (checked[index].vectors != expected) {
        generation_.warnings.emplace_back("a test recorded other vectors than the search expected");
        shown = checked[index].vectors;
        shown.push_back(Objectives::kEntryFact);
      }
    }
  }

  void conclude(const Findings& findings) {
    const auto witnesses = witnesses_in(objectives_, known_, tests_);
    for (std::uint32_t index = 0; index < objectives_.all().size(); ++index) {
      Outcome outcome{
          objectives_.all()[index], Status::unknown, {}, {"its test did not show it when it ran"}};
      if (const auto tests = witnesses.find(index); tests != witnesses.end()) {
        outcome.status = generation_.why_not_run.empty() ? Status::satisfied : Status::not_run;
        outcome.tests = tests->second;
      } else if (known_.is_met(index)) {
        outcome.status = Status::covered;
      } else if (known_.is_waived(index)) {
        if (outcome.objective.kind == Objective::Kind::exit) continue;
        outcome.status = Status::justified;
      } else if (findings.ledger.is_refuted(index)) {
        outcome.status = Status::unreachable;
      } else if (const auto cause = findings.causes.find(index); cause != findings.causes.end()) {
        outcome.cause = cause->second;
      }
      generation_.outcomes.push_back(std::move(outcome));
    }
    std::stable_sort(
        generation_.outcomes.begin(), generation_.outcomes.end(),
        [](const Outcome& a, const Outcome& b) { return comes_before(a.objective, b.objective); });
    for (Outcome& outcome : generation_.outcomes) {
      std::string& file = outcome.objective.file;
      file = std::filesystem::proximate(std::filesystem::path(request_.command.folder) / file);
    }
  }

  const Request& request_;
  Toolchain toolchain_;
  Subject subject_;
  Restrictions restrictions_;
  Objectives objectives_;
  Ledger known_;
  Workbench bench_;
  std::vector<ChosenTest> tests_;
  Generation generation_;
};

}  // namespace

Generation generate_tests(const Request& request) { return Generator(request).run(); }

}  // namespace mcdc::generate
