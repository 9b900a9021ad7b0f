// Running another program. No shell is involved.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mcdc {

struct ProcessOptions {
  std::string folder{};                                   // where it runs; empty for ours
  std::map<std::string, std::string> environment{};       // set on top of ours
  std::optional<std::chrono::milliseconds> time_limit{};  // then it and its children are killed
  // false: it shares our terminal and streams, and has no time limit.
  bool capture = true;
};

struct ProcessResult {
  int status = 0;  // as a shell gives it: 128 + N after signal N, 127 if it could not be started
  bool timed_out = false;
  std::string output;
  std::string errors;   // its standard error
  std::string failure;  // "exited with status 2", "was killed by signal 11 (...)"; empty if none

  bool succeeded() const { return failure.empty(); }
};

// `command[0]` is a path, or is looked up on PATH. Several threads may run programs at once.
ProcessResult run_process(const std::vector<std::string>& command,
                          const ProcessOptions& options = {});

// The absolute path of a program given by path or by its name on PATH.
std::optional<std::string> find_program(const std::string& name);

// The folders of PATH, in order.
std::vector<std::string> search_path();

}  // namespace mcdc
