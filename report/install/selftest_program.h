// The program that the self-test measures. It is valid as C and as C++, and the same every time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "install/reference.h"

namespace mcdc::install {

struct SelftestCase {
  std::uint32_t line = 0;
  Findings as_compiled;  // "text" and "conditions"
  Findings as_run;
};

struct SelftestProgram {
  std::string source;  // exits with 0 if every decision had its expected result
  std::vector<SelftestCase> cases;
};

SelftestProgram selftest_program();

}  // namespace mcdc::install
