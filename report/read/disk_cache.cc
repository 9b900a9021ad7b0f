#include "read/disk_cache.h"

#include <sys/stat.h>

#include "read/paths.h"
#include "support/files.h"
#include "support/source_text.h"

namespace mcdc {

const DiskCache::Entry& DiskCache::look_at(const std::string& path) {
  const auto [found, added] = entries_.try_emplace(path);
  if (added) {
    struct stat status {};
    found->second.is_plain = lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    found->second.is_file = found->second.is_plain || paths::is_file(spelled_on_disk(path));
  }
  return found->second;
}

bool DiskCache::holds(const std::string& path, const std::string& md5) {
  if (!is_file(path)) return false;
  if (md5.empty()) return true;
  const auto [found, added] = md5s_.try_emplace(path);
  if (added) found->second = md5_of(read_file_if_readable(spelled_on_disk(path)).value_or(""));
  return found->second == md5;
}

std::string DiskCache::real(const std::string& path) {
  if (!look_at(path).is_plain) return paths::real(spelled_on_disk(path));
  const auto [folder, added] = real_folders_.try_emplace(std::string(paths::parent(path)));
  if (added) folder->second = paths::real(folder->first);
  return paths::join(folder->second, paths::base_name(path));
}

}  // namespace mcdc
