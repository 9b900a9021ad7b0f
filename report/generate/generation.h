// The whole job: export, search, choose, write, check.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generate/objectives/objectives.h"
#include "generate/search/cuts.h"
#include "generate/test_file/test_file.h"
#include "generate/toolchain/compile_command.h"
#include "model/model.h"

namespace mcdc::generate {

struct Request {
  CompileCommand command;
  std::string function;
  std::string output;  // the file will include the source from here
  Framework framework = Framework::c;
  Scope scope;
  const Report* measured = nullptr;
  std::vector<std::string> values;  // as Restrictions take them
  std::vector<std::string> sizes;
  unsigned loop_bound = 64;
  std::chrono::milliseconds time_limit{};
  bool runs = true;
};

enum class Status : std::uint8_t { satisfied, not_run, covered, justified, unreachable, unknown };

struct Outcome {
  Objective objective;
  Status status = Status::unknown;
  std::vector<std::size_t> tests;  // that are for it
  Cause cause;                     // of `unknown`
};

struct Generation {
  std::string function;
  Criterion criterion = Criterion::masking;
  std::string text;  // of the test file
  std::size_t test_count = 0;
  std::string why_not_run;  // empty if the tests ran
  std::optional<std::string> build_errors;
  std::vector<std::string> warnings;
  std::vector<Outcome> outcomes;  // by file and position
  std::chrono::duration<double> search_time{};
};

Generation generate_tests(const Request& request);

}  // namespace mcdc::generate
