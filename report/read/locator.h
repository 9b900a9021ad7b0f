// Where each object's sources are now. The compiler's paths may have moved, been rewritten by a
// prefix map, or belong to another checkout of the same project.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "read/disk_cache.h"
#include "read/survey.h"

namespace mcdc {

class Locator {
 public:
  // `root` is the --root argument, or empty.
  Locator(const std::vector<Object>& objects, const std::string& root);

  const std::string& root() const { return root_; }

  // The absolute path of what an object, by index, spells as `path`. Several threads may ask.
  const std::string& locate(std::size_t object, const std::string& path);

  // Relative to the root; nothing if it lies outside.
  std::optional<std::string_view> name(const std::string& located) const;

 private:
  // What was under `from` is under `to`.
  struct Move {
    std::string from;
    std::string to;

    std::optional<std::string> apply(const std::string& path) const;
    auto operator<=>(const Move&) const = default;
  };
  // Objects that were compiled in one folder and have moved alike share one of these.
  struct Layout {
    std::string directory;
    std::vector<Move> moves;
    std::optional<Move> checkout;

    auto operator<=>(const Layout&) const = default;
  };
  using Located = std::unordered_map<std::string, std::string>;

  std::optional<Move> search(const std::string& recorded, const std::string& md5,
                             const std::vector<std::string>& anchors);
  Layout lay_out(const Object& object);
  std::string resolve(const Layout& layout, const std::string& path);
  void unite_checkouts(const std::vector<Object>& objects, std::vector<Layout>& layouts);

  std::string given_root_;  // as it was spelled, with any symbolic links
  std::string root_;
  DiskCache disk_;
  std::mutex mutex_;
  std::map<Layout, Located> layouts_;
  std::vector<std::pair<const Layout, Located>*> layout_of_;
};

}  // namespace mcdc
