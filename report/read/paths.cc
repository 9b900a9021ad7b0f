#include "read/paths.h"

#include <algorithm>
#include <filesystem>

namespace mcdc::paths {
namespace {

std::string without_final_slash(std::string path) {
  if (path.size() > 1 && path.back() == '/') path.pop_back();
  return path;
}

}  // namespace

std::string current() {
  static const std::string kCurrent = std::filesystem::current_path();
  return kCurrent;
}

std::string join(std::string_view folder, std::string_view path) {
  if (path.starts_with('/')) return std::string(path);
  std::string joined;
  joined.reserve(folder.size() + 1 + path.size());
  joined = folder;
  if (!path.empty() && !folder.ends_with('/')) joined += '/';
  return joined += path;
}

std::string normal(const std::string& path) {
  const auto has = [&](std::string_view part) { return path.find(part) != std::string::npos; };
  if (!has("./") && !has("//") && !path.ends_with('.')) return without_final_slash(path);
  return without_final_slash(std::filesystem::path(path).lexically_normal());
}

std::string real(const std::string& path) {
  const std::string absolute = join(current(), path);
  std::error_code failure;
  const std::string resolved = std::filesystem::weakly_canonical(absolute, failure);
  return failure ? normal(absolute) : without_final_slash(resolved);
}

std::string_view parent(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == 0 || slash == std::string_view::npos ? "/" : path.substr(0, slash);
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::vector<std::string> ancestors(std::string_view folder) {
  std::vector<std::string> found{std::string(folder)};
  while (folder != "/") found.emplace_back(folder = parent(folder));
  return found;
}

std::optional<std::string_view> within(std::string_view folder, std::string_view path) {
  if (!path.starts_with(folder)) return {};
  path.remove_prefix(folder.size());
  if (path.empty() || folder == "/") return path;
  if (path.front() != '/') return {};
  return path.substr(1);
}

std::string common_folder(std::string_view folder, std::string_view path) {
  while (folder != "/" && !within(folder, path)) folder = parent(folder);
  return std::string(folder);
}

std::size_t common_tail(std::string_view left, std::string_view right) {
  const auto differing = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend());
  const auto size = static_cast<std::size_t>(differing.first - left.rbegin());
  const std::size_t slash = left.find('/', left.size() - size);
  return slash == std::string_view::npos ? 0 : left.size() - slash;
}

std::string shown(const std::string& path) {
  const std::optional<std::string_view> relative = within(current(), path);
  if (!relative) return path;
  return relative->empty() ? "." : std::string(*relative);
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

}  // namespace mcdc::paths
