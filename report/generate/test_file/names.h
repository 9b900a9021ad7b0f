// Names for what a test file declares.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "export/program.h"

namespace mcdc::generate {

// The words of `text`, joined by underscores. An identifier stays as it is, since `default_`
// without its underscore is a keyword.
std::string identifier_from(std::string_view text);

// Hands out names that neither the source nor the test file has yet.
class NamePool {
 public:
  explicit NamePool(const ir::Program& program);

  std::string take(const std::string& wish);

 private:
  std::set<std::string> taken_;
};

}  // namespace mcdc::generate
