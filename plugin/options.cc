#include "options.h"

#include <regex.h>

namespace mcdc {
namespace {

// The most that the `max-vectors` argument may be: 16 MiB for one decision.
constexpr std::uint64_t kMostVectors = 1 << 24;

// POSIX extended regular expressions split by `;`, as GCC's own profile filters take them.
class Patterns {
 public:
  explicit Patterns(const std::string& list) {
    std::istringstream stream(list);
    for (std::string pattern; valid_ && std::getline(stream, pattern, ';');) {
      if (pattern.empty()) continue;
      valid_ = regcomp(&compiled_.emplace_back(), pattern.c_str(), REG_EXTENDED | REG_NOSUB) == 0;
      if (!valid_) compiled_.pop_back();
    }
  }
  Patterns(const Patterns&) = delete;
  Patterns& operator=(const Patterns&) = delete;
  ~Patterns() {
    for (regex_t& pattern : compiled_) regfree(&pattern);
  }

  bool valid() const { return valid_; }
  bool empty() const { return compiled_.empty(); }
  bool found_in(const char* text) const {
    return std::ranges::any_of(compiled_, [&](const regex_t& pattern) {
      return regexec(&pattern, text, 0, nullptr, 0) == 0;
    });
  }

 private:
  std::deque<regex_t> compiled_;
  bool valid_ = true;
};

// Returns what the argument takes, if that is not what it was given.
const char* set_option(Options& options, std::string_view key, const char* value) {
  const std::string_view text = value != nullptr ? value : "";
  if (key == "lean" || key == "as-optimised") {
    (key == "lean" ? options.lean : options.as_optimised) = true;
    return value == nullptr ? nullptr : "no value";
  }
  if (key == "max-vectors") {
    const auto parsed = std::from_chars(text.begin(), text.end(), options.max_vectors);
    const bool valid = parsed.ec == std::errc{} && parsed.ptr == text.end() &&
                       options.max_vectors >= 2 && options.max_vectors <= kMostVectors;
    return valid ? nullptr : "a number from 2 to 16777216";
  }
  if (key == "export") {
    options.export_path = text;
    return text.empty() ? "the name of a file" : nullptr;
  }
  if (key == "files") {
    flag_profile_filter_files = value;
  } else {
    options.functions = text;
  }
  const Patterns patterns{std::string(text)};
  return patterns.valid() && !patterns.empty() ? nullptr
                                               : "extended regular expressions split by ;";
}

}  // namespace

std::optional<Options> parse_options(const plugin_name_args& plugin) {
  constexpr std::array<std::string_view, 6> kKeys{"lean",  "as-optimised", "max-vectors",
                                                  "files", "functions",    "export"};
  Options options;
  for (const plugin_argument& argument : std::span(plugin.argv, plugin.argc)) {
    if (std::ranges::count(kKeys, argument.key) == 0) {
      error(
          "mcdc: unknown argument %<-fplugin-arg-%s-%s%>; there are %<lean%>, %<max-vectors=N%>, "
          "%<files=REGEX%>, %<functions=REGEX%> and %<as-optimised%>",
          plugin.base_name, argument.key);
      return {};
    }
    if (const char* wanted = set_option(options, argument.key, argument.value)) {
      error("mcdc: %<-fplugin-arg-%s-%s%> takes %s", plugin.base_name, argument.key, wanted);
      return {};
    }
  }
  return options;
}

bool check_coverage_flags() {
  if (flag_profile_values || flag_branch_probabilities || flag_auto_profile) {
    error(
        "mcdc: the plugin cannot be used with %<-fprofile-generate%>, %<-fprofile-use%> or "
        "%<-fauto-profile%>; measure coverage in a build of its own");
    return false;
  }
  if (!flag_test_coverage || !profile_arc_flag) {
    error("mcdc: the plugin needs %<--coverage%>; add it when you compile and when you link");
    return false;
  }
  return true;
}

bool is_chosen_file(const char* path) {
  static const Patterns wanted(flag_profile_filter_files ? flag_profile_filter_files : "");
  static const Patterns unwanted(flag_profile_exclude_files ? flag_profile_exclude_files : "");
  return path != nullptr && !unwanted.found_in(path) && (wanted.empty() || wanted.found_in(path));
}

bool is_chosen_function(const Options& options, const std::string& name) {
  static const Patterns wanted(options.functions);
  return wanted.empty() || wanted.found_in(name.c_str());
}

}  // namespace mcdc
