// A stretch of source as the parser saw it, in which GCC's locations can be looked up.
#pragma once

#include "gcc.h"
#include "source/expander.h"
#include "source/syntax.h"

namespace mcdc {

class Region {
 public:
  // `span` is of the source map's tokens.
  explicit Region(source::Span span);

  const source::Syntax& syntax() const { return syntax_; }
  // One token; more where GCC keeps no columns; none if the location is elsewhere.
  source::Span tokens_at(location_t location) const;
  // Catches up with the C++ parser, which alone can tell `a < b` from `list<b>`.
  void learn_operators();

  // The function bodies, by their opening brace, that the compiler made a tree for.
  std::unordered_set<std::uint32_t> compiled_bodies;
  // The declarations outside them, by their first token, of which some function holds a part.
  std::unordered_set<std::uint32_t> compiled_declarations;
  // In the function at hand: see Hints::is_not_logical. Sorted.
  std::vector<std::uint32_t> not_logical;

 private:
  std::size_t slot_of(std::uint64_t key) const;
  std::optional<bool> is_operator(const source::Token& token) const;

  source::Expander expander_;
  source::Syntax syntax_;
  std::vector<source::Span> by_key_;  // open addressing; a node-based map costs 3% of a compile
  std::vector<bool> operators_;
  std::size_t ranges_seen_ = 0;
};

// C++ reads the whole unit before it parses, and has one region. D and Rust have one for each file.
Region& unit_region();
Region& file_region(const char* path);

}  // namespace mcdc
