#include "read/scope.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "model/error.h"
#include "notes/utf8.h"
#include "read/paths.h"
#include "support/files.h"

namespace mcdc {
namespace {

std::vector<std::shared_ptr<const re2::RE2>> compile_patterns(const std::vector<std::string>& texts,
                                                              std::string_view option) {
  std::vector<std::shared_ptr<const re2::RE2>> patterns;
  for (const std::string& text : texts) {
    const auto& pattern =
        patterns.emplace_back(std::make_shared<re2::RE2>(to_utf8(text), re2::RE2::Quiet));
    if (pattern->ok()) continue;
    throw Error(ExitStatus::usage, fmt::format("{} `{}` is not a regular expression: {}", option,
                                               text, pattern->error()));
  }
  return patterns;
}

// Removes a final ":NUMBER" from `text`.
std::optional<std::uint32_t> take_number(std::string& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos) return {};
  std::uint32_t number = 0;
  const char* const end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(&text[colon + 1], end, number);
  if (read.ec != std::errc() || read.ptr != end) return {};
  text.erase(colon);
  return number;
}

}  // namespace

Scope::Scope(const std::vector<std::string>& filters, const std::vector<std::string>& excludes)
    : filters_(compile_patterns(filters, "--filter")),
      excludes_(compile_patterns(excludes, "--exclude")) {}

bool Scope::passes_filters(const std::string& name) const {
  if (filters_.empty() && excludes_.empty()) return true;
  const std::string absolute = paths::join(to_utf8(root_), name);
  const std::array<std::string, 3> spellings{
      name, absolute,
      std::filesystem::path(absolute).lexically_relative(to_utf8(paths::current()))};
  const auto matches = [&](const std::shared_ptr<const re2::RE2>& pattern) {
    return std::any_of(spellings.begin(), spellings.end(), [&](const std::string& path) {
      return pattern->Match(path, 0, path.size(), re2::RE2::ANCHOR_START, nullptr, 0);
    });
  };
  return (filters_.empty() || std::any_of(filters_.begin(), filters_.end(), matches)) &&
         std::none_of(excludes_.begin(), excludes_.end(), matches);
}

bool Scope::admits(const std::string& name) const {
  return selected_.empty() ? passes_filters(name) : selected_.contains(name);
}

// A source is named from the current folder, from the root, or by the end of its path.
std::string Scope::resolve(const std::string& source, const std::set<std::string>& names) const {
  for (const std::string& path :
       {paths::real(source), paths::normal(paths::join(paths::current(), source)),
        paths::normal(paths::join(root_, source))}) {
    const std::optional<std::string_view> name = paths::within(root_, path);
    if (name && names.contains(to_utf8(*name))) return to_utf8(*name);
  }
  if (paths::is_file(source)) {
    throw Error(
        ExitStatus::bad_input,
        fmt::format(
            "no coverage data for {}: no object that was found measures it; compile it with "
            "--coverage -fplugin=mcdc.so and not as a system header, or name its build folder",
            source));
  }
  std::vector<std::string> found;
  const std::string tail = "/" + to_utf8(source);
  std::copy_if(names.begin(), names.end(), std::back_inserter(found),
               [&](const std::string& name) { return name.ends_with(tail); });
  if (found.size() == 1) return found.front();
  if (found.empty()) {
    throw Error(ExitStatus::bad_input,
                fmt::format("{} is no folder, data file or measured source", source));
  }
  throw Error(ExitStatus::usage,
              fmt::format("{} may be any of {}; say which", source, fmt::join(found, ", ")));
}

void Scope::select(const std::vector<std::string>& arguments, const std::set<std::string>& names) {
  for (const std::string& argument : arguments) {
    // A place pasted from a diagnostic may have a column and a final colon.
    std::string source = argument;
    std::optional<std::uint32_t> line;
    if (!paths::is_file(source)) {
      if (source.ends_with(':')) source.pop_back();
      line = take_number(source);
      if (const std::optional<std::uint32_t> before = take_number(source)) line = before;
    }
    if (line == 0U) throw Error(ExitStatus::usage, fmt::format("{}: lines count from 1", argument));
    const std::string name = resolve(spelled_on_disk(source), names);
    if (!passes_filters(name)) {
      throw Error(ExitStatus::usage, fmt::format("--filter or --exclude leaves out {}", name));
    }
    selected_.insert(name);
    selection_.places.push_back({name, line.value_or(0)});
  }
}

}  // namespace mcdc
