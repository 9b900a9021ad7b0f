// The statements that set up one call of the function and make it.
#pragma once

#include <string>
#include <vector>

#include "generate/machine/run.h"
#include "generate/test_file/stubs.h"

namespace mcdc::generate {

struct CallContext {
  const Subject& subject;
  const Inputs& inputs;
  const Stubs& stubs;
  const NamePool& names;
  std::string callee;
  bool is_cxx = false;  // of the test file
};

struct CallText {
  std::vector<std::string> lines;  // declarations come first, as C89 wants
  std::string result;              // the variable that holds it; empty if there is none
};

CallText write_call(const CallContext& context, const Run& call);

}  // namespace mcdc::generate
