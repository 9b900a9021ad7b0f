// The part of a test file that stands in for other files: stubs, and the variables they define.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "generate/machine/run.h"
#include "generate/state/inputs.h"
#include "generate/test_file/names.h"

namespace mcdc::generate {

// Where a stub that never returns goes on.
inline constexpr const char* kEscapeBuffer = "mcdc_escape";

class Stubs {
 public:
  struct Stub {
    std::string function;
    std::string table;        // of its results and outputs, by call; empty if it has none
    std::string symbol;       // that it stands in for; empty for a callback
    std::uint32_t calls = 0;  // that the table has room for
    bool has_results = false;
    std::set<std::uint32_t> outputs;  // the arguments that it writes through
    bool is_called = false;
  };

  Stubs(const Subject& subject, const Inputs& inputs, const std::vector<const Run*>& calls,
        NamePool& names);

  const Stub& operator[](ObjectId stub) const { return stubs_.at(stub); }

  // The name by which a test sets a global.
  static std::string writable_name(const ir::Global& global);

  // What goes before the source, and after it.
  std::string renamings() const;
  std::string definitions(bool is_cxx) const;

 private:
  void note_call(const Run& call);
  std::string define_table(const Stub& stub, const ir::Type& signature) const;
  std::string define_function(ObjectId id, const Stub& stub, bool is_cxx) const;
  std::string define_variable(const ir::Global& global, bool is_cxx) const;
  std::string passed_as(const ir::Spelled& spelled) const;

  const Subject& subject_;
  const Inputs& inputs_;
  std::map<ObjectId, Stub> stubs_;
  bool escapes_ = false;
};

}  // namespace mcdc::generate
