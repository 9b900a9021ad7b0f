// Which source files count: --filter, --exclude and the SOURCE arguments.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/selection.h"

namespace re2 {
class RE2;
}

namespace mcdc {

class Scope {
 public:
  // Throws Error(usage) for a malformed expression.
  Scope(const std::vector<std::string>& filters, const std::vector<std::string>& excludes);

  void set_root(std::string root) { root_ = std::move(root); }

  // Resolves SOURCE[:LINE] arguments among the names of all files, and admits only those.
  void select(const std::vector<std::string>& arguments, const std::set<std::string>& names);

  bool is_restricted() const {
    return !filters_.empty() || !excludes_.empty() || !selected_.empty();
  }

  const Selection& selection() const { return selection_; }

  // `name` is relative to the root.
  bool admits(const std::string& name) const;

 private:
  using Patterns = std::vector<std::shared_ptr<const re2::RE2>>;

  bool passes_filters(const std::string& name) const;
  std::string resolve(const std::string& source, const std::set<std::string>& names) const;

  Patterns filters_;
  Patterns excludes_;
  std::string root_;
  Selection selection_;
  std::set<std::string> selected_;
};

}  // namespace mcdc
