// Finds the dumps of plugin/runtime/mcdc.c in a captured log. docs/embedded.md has the format.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace mcdc {

struct DumpedUnit {
  std::size_t line = 0;
  std::string data_file;  // where the compiler meant the .gcda to go
  std::string data;       // the bytes of a .gcda
};

struct Dump {
  std::size_t line = 0;
  std::string test;  // empty if it has no name
  std::vector<DumpedUnit> units;
  // The target went on without a reset, so a later dump holds these counts again.
  bool counted_again = false;
};

struct RefusedDump {
  std::size_t line = 0;
  std::string cause;
};

struct Log {
  std::vector<Dump> dumps;  // the whole ones
  std::vector<RefusedDump> refused;
};

Log parse_log(std::string text);

}  // namespace mcdc
