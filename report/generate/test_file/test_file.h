// The generated file: it includes the source, stubs the rest of the program, and has the tests.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generate/machine/run.h"
#include "generate/objectives/objectives.h"

namespace mcdc::generate {

enum class Framework : std::uint8_t { c, googletest };

struct TestFile {
  struct Test {
    RunPtr run;
    std::vector<Objective> purpose;
  };

  Framework framework = Framework::c;
  std::string source;  // as #include spells it
  Criterion criterion = Criterion::masking;
  std::vector<Test> tests;
};

std::string test_name(std::size_t index);

// With a test's name as its argument, the program runs that one alone.
std::string write_test_file(const Subject& subject, const Inputs& inputs, const TestFile& file);

// As much of <gtest/gtest.h> as those tests use, with a `main` that takes a name likewise. It lets
// them be checked where the library is not installed, and in a tenth of the time.
const char* googletest_stand_in();

}  // namespace mcdc::generate
