// Paths as text. All are absolute and end in no slash, unless a function says otherwise.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mcdc::paths {

std::string current();

// `path` may be absolute; `folder` is then ignored.
std::string join(std::string_view folder, std::string_view path);
// Without `.` and `..`, by its text alone.
std::string normal(const std::string& path);
// Without symbolic links, as far as it exists. `path` may be relative.
std::string real(const std::string& path);

std::string_view parent(std::string_view path);
std::string_view base_name(std::string_view path);
// `folder`, then each that holds it.
std::vector<std::string> ancestors(std::string_view folder);

// The relative path of what lies in `folder`: empty for that itself, nothing for what is outside.
std::optional<std::string_view> within(std::string_view folder, std::string_view path);
std::string common_folder(std::string_view folder, std::string_view path);
// The length of the longest run of whole components that both end with, each with its slash.
std::size_t common_tail(std::string_view left, std::string_view right);

// As messages name it: relative if it lies in the current folder.
std::string shown(const std::string& path);

bool is_file(const std::string& path);
bool is_folder(const std::string& path);

}  // namespace mcdc::paths
