// The subcommands of gcov-mcdc. Each lives in a file of its own, which registers it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"

namespace mcdc::cli {

struct Command {
  std::string_view summary;
  // Takes the arguments after the command's name. Fails by throwing Error.
  ExitStatus (*run)(const std::vector<std::string>& arguments) = nullptr;
};

inline std::map<std::string_view, Command>& commands() {
  static std::map<std::string_view, Command> registered;
  return registered;
}

struct Registration {
  Registration(std::string_view name, Command command) noexcept { commands()[name] = command; }
};

}  // namespace mcdc::cli
