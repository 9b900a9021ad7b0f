// How sentences refer to a decision's conditions.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "advice/literal.h"
#include "model/model.h"

namespace mcdc::explain {

// Source text between backquotes, cut short if it is long.
std::string quote(std::string_view text);

inline const char* truth(bool value) { return value ? "true" : "false"; }

class Names {
 public:
  explicit Names(const Decision& decision);

  // "`a`", or "`a` (C)" where the text alone does not tell which.
  const std::string& operator[](std::size_t condition) const { return names_[condition]; }

  // "`a` and `b`"
  std::string of(std::span<const std::uint32_t> conditions) const;

  // "`a` and `b` are true, and `c` is false"
  std::string state(std::span<const advice::Literal> literals) const;

 private:
  // Unlike `of`, it leaves none out: many are given by their labels.
  std::string all_of(std::span<const std::uint32_t> conditions) const;

  std::vector<std::string> names_;
};

}  // namespace mcdc::explain
