#include "read/locator.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/error.h"
#include "read/paths.h"

namespace mcdc {

std::optional<std::string> Locator::Move::apply(const std::string& path) const {
  const std::optional<std::string_view> rest = paths::within(from, path);
  if (!rest) return {};
  return paths::join(to, *rest);
}

Locator::Locator(const std::vector<Object>& objects, const std::string& root) {
  if (!root.empty()) {
    if (!paths::is_folder(root)) {
      throw Error(ExitStatus::usage, fmt::format("--root {} is not a folder", root));
    }
    given_root_ = paths::normal(paths::join(paths::current(), root));
    root_ = paths::real(root);
  }
  std::vector<Layout> layouts;
  layouts.reserve(objects.size());
  for (const Object& object : objects) layouts.push_back(lay_out(object));
  unite_checkouts(objects, layouts);
  for (Layout& layout : layouts) {
    layout_of_.push_back(&*layouts_.try_emplace(std::move(layout)).first);
  }
  if (!root.empty()) return;
  std::string smallest = paths::current();
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const std::string& main = objects[index].main.path;
    if (!main.empty()) smallest = paths::common_folder(smallest, locate(index, main));
  }
  // Links that lead out of the root could not be told before it was known.
  root_ = smallest;
  for (auto& [layout, located] : layouts_) {
    std::erase_if(located, [&](const auto& entry) { return !name(entry.second); });
  }
}

const std::string& Locator::locate(std::size_t object, const std::string& path) {
  const std::lock_guard lock(mutex_);
  auto& [layout, located] = *layout_of_[object];
  const auto [found, added] = located.try_emplace(path);
  if (added) found->second = resolve(layout, path);
  return found->second;
}

std::optional<std::string_view> Locator::name(const std::string& located) const {
  const std::optional<std::string_view> relative = paths::within(root_, located);
  return relative && relative->empty() ? std::nullopt : relative;
}

// Tries each tail of the recorded path, the longest first, under each anchor.
std::optional<Locator::Move> Locator::search(const std::string& recorded, const std::string& md5,
                                             const std::vector<std::string>& anchors) {
  for (std::size_t slash = 0; slash != std::string::npos; slash = recorded.find('/', slash + 1)) {
    const std::string from = slash == 0 ? "/" : recorded.substr(0, slash);
    for (const std::string& anchor : anchors) {
      if (anchor != from && disk_.holds(paths::join(anchor, recorded.substr(slash + 1)), md5)) {
        return Move{from, anchor};
      }
    }
  }
  return {};
}

Locator::Layout Locator::lay_out(const Object& object) {
  Layout layout{object.directory, {}, {}};
  const auto recorded = [&](const Object::Source& source) {
    return paths::normal(paths::join(object.directory, source.path));
  };
  const auto anchors = [&] {
    std::vector<std::string> found = paths::ancestors(paths::parent(object.files.notes));
    if (!root_.empty()) found.push_back(root_);
    for (std::string& folder : paths::ancestors(paths::current()))
      found.push_back(std::move(folder));
    return found;
  };
  const auto is_found = [&](const Object::Source& source) {
    if (disk_.is_file(paths::join(object.directory, source.path))) return true;
    return std::any_of(layout.moves.begin(), layout.moves.end(), [&](const Move& move) {
      const std::optional<std::string> moved = move.apply(recorded(source));
      return moved && disk_.is_file(*moved);
    });
  };
  const auto follow = [&](const Object::Source& source, const std::string& md5) {
    std::optional<Move> move = search(recorded(source), md5, anchors());
    if (move) layout.moves.push_back(std::move(*move));
    return move.has_value();
  };

  const Object::Source& main = object.main;
  if (!main.path.empty() && !is_found(main)) {
    // A source that has been edited as well is known by its name alone.
    if (!follow(main, main.md5)) follow(main, "");
  } else if (!main.md5.empty() && !paths::within(object.directory, object.files.notes)) {
    // A copy of a whole tree, whose first place is still there, has its own sources.
    const std::optional<Move> copy =
        search(recorded(main), main.md5, paths::ancestors(paths::parent(object.files.notes)));
    const auto notes_were_there = [&](const Move& move) {
      const std::optional<std::string> moved = move.apply(object.directory);
      return moved && paths::within(*moved, object.files.notes);
    };
    if (copy && notes_were_there(*copy)) layout.moves.push_back(*copy);
  }
  for (const Object::Source& source : object.sources) {
    if (!source.md5.empty() && !is_found(source)) follow(source, source.md5);
  }
  return layout;
}

std::string Locator::resolve(const Layout& layout, const std::string& path) {
  std::string found = paths::join(layout.directory, path);
  const std::string recorded = paths::normal(found);
  for (const Move& move : layout.moves) {
    const std::optional<std::string> moved = move.apply(recorded);
    if (moved &&
        (disk_.is_file(*moved) || (&move == &layout.moves.front() && !disk_.is_file(found)))) {
      found = *moved;
      if (disk_.is_file(found)) break;
    }
  }
  std::string real = disk_.real(found);
  if (layout.checkout) real = layout.checkout->apply(real).value_or(real);
  if (root_.empty() || paths::within(root_, real)) return real;
  // A link in the root counts, wherever it leads.
  for (const std::string* folder : {&root_, &given_root_}) {
    if (folder->empty()) continue;
    if (const auto linked = Move{*folder, root_}.apply(paths::normal(found))) return *linked;
  }
  return real;
}

// Two WHERE arguments are builds of two checkouts if they compiled one and the same main file in
// two folders, neither inside the other, and every main file of one has its like in the other.
// The checkout that the user is in, or else the first by name, stands for both.
void Locator::unite_checkouts(const std::vector<Object>& objects, std::vector<Layout>& layouts) {
  const auto is_other = [&](const Object& object) {
    return object.files.argument != objects.front().files.argument;
  };
  if (root_.empty() && std::none_of(objects.begin(), objects.end(), is_other)) return;

  using MainFiles = std::map<std::string, std::string>;  // the MD5 of each
  std::map<std::size_t, MainFiles> builds;
  std::map<std::string, std::set<std::string>> by_md5;
  std::set<std::string> all;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const Object& object = objects[index];
    if (object.main.md5.empty()) continue;
    const std::string main = resolve(layouts[index], object.main.path);
    builds[object.files.argument].emplace(main, object.main.md5);
    by_md5[object.main.md5].insert(main);
    all.insert(main);
  }
  const std::string home = root_.empty() ? paths::current() : root_;
  const auto rank = [&](const std::string& folder) {
    return std::pair(!paths::within(folder, home) && !paths::within(home, folder), folder);
  };
  std::map<std::size_t, Move> checkouts;
  for (const auto& build : builds) {
    const MainFiles& mains = build.second;
    std::set<Move> moves;
    for (const auto& [main, md5] : mains) {
      for (const std::string& twin : by_md5[md5]) {
        const std::size_t tail = paths::common_tail(main, twin);
        if (tail == 0 || tail >= std::min(main.size(), twin.size()) || mains.contains(twin))
          continue;
        moves.insert({main.substr(0, main.size() - tail), twin.substr(0, twin.size() - tail)});
      }
    }
    const auto in_root = [&](const auto& main) { return paths::within(root_, main.first); };
    if (!root_.empty() && std::none_of(mains.begin(), mains.end(), in_root)) {
      for (const auto& [main, md5] : mains) {
        if (std::optional<Move> move = search(main, md5, {root_})) moves.insert(std::move(*move));
      }
    }
    for (const Move& move : moves) {
      const auto has_like = [&](const auto& main) {
        const std::optional<std::string> like = move.apply(main.first);
        return !like || all.contains(*like) || disk_.is_file(*like);
      };
      const auto chosen = checkouts.find(build.first);
      if (rank(move.to) < rank(chosen == checkouts.end() ? move.from : chosen->second.to) &&
          !paths::within(move.from, move.to) && !paths::within(move.to, move.from) &&
          std::all_of(mains.begin(), mains.end(), has_like)) {
        checkouts.insert_or_assign(build.first, move);
      }
    }
  }
  for (std::size_t index = 0; index < objects.size(); ++index) {
    const auto checkout = checkouts.find(objects[index].files.argument);
    if (checkout != checkouts.end()) layouts[index].checkout = checkout->second;
  }
}

}  // namespace mcdc
