// A command's options, declared without exposing the option library's headers.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "criteria/criteria.h"
#include "support/terminal.h"

namespace mcdc::cli {

// `names` is "root,r" for --root and -r. Each target must outlive `parse`.
class CommandLine {
 public:
  // `usage` follows "usage: gcov-mcdc " in the help, and starts with the command's name.
  CommandLine(std::string usage, std::string description);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  void flag(const char* names, const char* help, bool& target);
  void option(const char* names, const char* value_name, const char* help, std::string& target);
  void option(const char* names, const char* value_name, const char* help, unsigned& target);
  void option(const char* names, const char* value_name, const char* help, double& target);
  // May be repeated.
  void option(const char* names, const char* value_name, const char* help,
              std::vector<std::string>& target);
  // `take` gets the value if one is given, and throws Error(usage) to refuse it.
  void option(const char* names, const char* value_name, const char* help,
              const std::function<void(const std::string&)>& take);

  void positional(std::vector<std::string>& target);
  // What follows `--`. Without this call, that is positional too.
  void trailing(std::vector<std::string>& target);

  void criterion(Criterion& target);
  void color(ColorChoice& target);
  void jobs(unsigned& target);

  // False if it printed the help instead. Throws Error(usage).
  [[nodiscard]] bool parse(std::vector<std::string> arguments);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mcdc::cli
