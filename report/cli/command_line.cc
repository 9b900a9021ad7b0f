#include "cli/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <charconv>
#include <cmath>
#include <map>
#include <sstream>

#include "model/error.h"
#include "support/outputs.h"

namespace mcdc::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpWidth = 100;

const std::map<std::string, ColorChoice>& color_choices() {
  static const std::map<std::string, ColorChoice> kChoices{{"auto", ColorChoice::automatic},
                                                           {"always", ColorChoice::always},
                                                           {"never", ColorChoice::never}};
  return kChoices;
}

template <class Number>
std::function<void(const std::string&)> number_reader(std::string_view names, Number& target) {
  return [name = names.substr(0, names.find(',')), &target](const std::string& text) {
    const char* const end = text.data() + text.size();
    const std::from_chars_result read = std::from_chars(text.data(), end, target);
    if (read.ec == std::errc() && read.ptr == end && std::isfinite(target)) return;
    throw Error(ExitStatus::usage, fmt::format("--{} takes a {}number, not `{}`", name,
                                               std::is_integral_v<Number> ? "whole " : "", text));
  };
}

// As in GCC and grep, --color alone means always, and does not swallow the next argument.
void complete_bare_color(std::vector<std::string>& arguments) {
  for (auto at = arguments.begin(); at != arguments.end() && *at != "--"; ++at) {
    const bool has_value = at + 1 != arguments.end() && color_choices().contains(at[1]);
    if (*at == "--color" && !has_value) *at = "--color=always";
  }
}

}  // namespace

struct CommandLine::State {
  std::string usage;
  std::string description;
  po::options_description options{"options", kHelpWidth};
  std::vector<std::string>* positional = nullptr;
  std::vector<std::string>* trailing = nullptr;
};

CommandLine::CommandLine(std::string usage, std::string description)
    : state_(std::make_unique<State>()) {
  state_->usage = std::move(usage);
  state_->description = std::move(description);
  state_->options.add_options()("help,h", "print this help");
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const char* names, const char* help, bool& target) {
  state_->options.add_options()(names, po::bool_switch(&target), help);
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         const std::function<void(const std::string&)>& take) {
  state_->options.add_options()(
      names, po::value<std::string>()->value_name(value_name)->notifier(take), help);
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         std::string& target) {
  option(names, value_name, help, [&target](const std::string& text) { target = text; });
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         unsigned& target) {
  option(names, value_name, help, number_reader(names, target));
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         double& target) {
  option(names, value_name, help, number_reader(names, target));
}

void CommandLine::option(const char* names, const char* value_name, const char* help,
                         std::vector<std::string>& target) {
  state_->options.add_options()(names, po::value(&target)->value_name(value_name), help);
}

void CommandLine::positional(std::vector<std::string>& target) { state_->positional = &target; }

void CommandLine::trailing(std::vector<std::string>& target) { state_->trailing = &target; }

void CommandLine::criterion(Criterion& target) {
  option("criterion", "NAME", "decision, condition, masking (the default), unique-cause or mcc",
         [&target](const std::string& text) {
           const std::optional<Criterion> chosen = parse_criterion(text);
           if (!chosen) {
             throw Error(ExitStatus::usage,
                         fmt::format("no criterion `{}`; choose decision, condition, masking, "
                                     "unique-cause or mcc",
                                     text));
           }
           target = *chosen;
         });
}

void CommandLine::color(ColorChoice& target) {
  option("color", "WHEN", "auto (the default: on a terminal), always or never",
         [&target](const std::string& text) {
           const auto chosen = color_choices().find(text);
           if (chosen == color_choices().end()) {
             throw Error(ExitStatus::usage,
                         fmt::format("--color takes auto, always or never, not `{}`", text));
           }
           target = chosen->second;
         });
}

void CommandLine::jobs(unsigned& target) {
  option("jobs,j", "N", "work on N processors (default: all)", target);
}

bool CommandLine::parse(std::vector<std::string> arguments) {
  const auto refuse = [&](std::string_view problem) {
    const std::string command = state_->usage.substr(0, state_->usage.find(' '));
    return Error(ExitStatus::usage, fmt::format("{}; try `gcov-mcdc {} --help`", problem, command));
  };
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (state_->trailing != nullptr && dashes != arguments.end()) {
    state_->trailing->assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  complete_bare_color(arguments);
  try {
    // No abbreviations: a new option would break the scripts that used them.
    const po::parsed_options parsed =
        po::command_line_parser(arguments)
            .options(state_->options)
            .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
            .run();
    po::variables_map values;
    po::store(parsed, values);
    if (values.count("help") != 0) {
      std::ostringstream listed;
      listed << state_->options;
      write_output("-", fmt::format("usage: gcov-mcdc {}\n\n{}\n\n{}", state_->usage,
                                    state_->description, listed.str()));
      return false;
    }
    po::notify(values);
    for (std::string& word : po::collect_unrecognized(parsed.options, po::include_positional)) {
      if (state_->positional == nullptr) throw refuse(fmt::format("unexpected `{}`", word));
      state_->positional->push_back(std::move(word));
    }
  } catch (const po::error& error) {
    throw refuse(error.what());
  }
  return true;
}

}  // namespace mcdc::cli
