// Which names in a function's source stand for something that can vary.
#pragma once

#include "gcc.h"
#include "source/syntax.h"
#include "tree/truth.h"

namespace mcdc {

// The identifiers among some tokens, and `"` if there is a string.
Names names_in(const source::Syntax& syntax, source::Span span);

inline bool has_name(const Names& names, std::string_view name) {
  return std::ranges::binary_search(names, name);
}

class Scope {
 public:
  // With no function, nothing is known of local names.
  Scope(const source::Syntax& syntax, tree function) : syntax_(syntax), function_(function) {}

  // Errs towards yes: an operand wrongly thought constant would drop out of the totals.
  bool may_vary(source::Span span) const;
  // Errs towards no. For C++ outside functions, where most tests are constant.
  bool is_known_to_vary(source::Span span) const;
  // What the name at a token means. Of several locals, one that may vary. Null if unknown.
  tree declaration(std::uint32_t token) const;

 private:
  bool has_name_that(source::Span span, const std::function<bool(std::uint32_t)>& holds) const;
  bool name_may_vary(std::uint32_t token, source::Span operand) const;
  bool is_run_time_name(std::uint32_t token) const;
  tree member_around(std::uint32_t token) const;
  void add_locals(tree function) const;
  void add_block(tree block) const;

  const source::Syntax& syntax_;
  tree function_;
  mutable std::optional<std::unordered_map<std::string_view, tree>> locals_;
};

}  // namespace mcdc
