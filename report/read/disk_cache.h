// What is on disk, asked once for each path. Paths may be spelled as the notes have them, in UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace mcdc {

class DiskCache {
 public:
  bool is_file(const std::string& path) { return look_at(path).is_file; }
  // Whether it is a file with this MD5. An empty one matches any.
  bool holds(const std::string& path, const std::string& md5);
  // As paths::real, of an absolute path.
  std::string real(const std::string& path);

 private:
  struct Entry {
    bool is_file = false;
    bool is_plain = false;  // a file by just that name, and no link to one
  };

  const Entry& look_at(const std::string& path);

  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<std::string, std::string> md5s_;
  std::unordered_map<std::string, std::string> real_folders_;
};

}  // namespace mcdc
