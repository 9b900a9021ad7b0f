// Turns the values that one decision tests into terms.
//
// Soundness rests on one rule: two SSA names get one term only if they must be equal. What is not
// understood becomes a value that may be anything, which can only make the reporter claim less.
#pragma once

#include "gcc.h"
#include "notes/notes.h"
#include "notes/term_pool.h"
#include "passes/memory_versions.h"

namespace mcdc {

class TermBuilder {
 public:
  // `range` is the decision's.
  TermBuilder(TermPool& pool, MemoryVersions& memory, const notes::Range& range)
      : pool_(pool), memory_(memory), range_(range) {}

  // Of each condition's value in turn.
  std::uint32_t test_of(tree value);

 private:
  using Key = std::vector<std::uintptr_t>;

  // A term of a type that terms cannot have only stands for the value's identity.
  std::uint32_t term_of(tree value);
  std::uint32_t define(tree name);
  std::uint32_t constant(tree value);
  std::uint32_t load(const gassign* statement, tree reference);
  std::optional<std::uint32_t> bit_field(const gassign* masking, const ValueType& type);
  std::uint32_t call(const gcall* statement);
  std::optional<std::uint32_t> standard_function(const gcall* statement);
  std::uint32_t operation(const gassign* statement);
  std::optional<std::uint32_t> arithmetic(const gassign* statement, const ValueType& type);
  std::optional<std::uint32_t> comparison(tree_code code, tree left, tree right);

  bool add_reference(tree reference, Key& key);
  bool is_inside(const gimple* statement) const;
  std::uint32_t operand(tree value, const ValueType& type);
  std::uint32_t anything(tree type, std::string name = {});
  std::uint32_t keyed(Key key, tree type, const std::string& name = {});

  TermPool& pool_;
  MemoryVersions& memory_;
  notes::Range range_;
  int depth_ = 0;
  bool in_first_condition_ = true;
  std::map<tree, std::uint32_t> terms_;  // of SSA names
  std::map<Key, std::uint32_t> keyed_;
  std::vector<std::pair<tree, std::uint32_t>> invariants_;
};

}  // namespace mcdc
