// Reads a tree as arithmetic over the variables that its source was read with.
#pragma once

#include "gcc.h"
#include "source/written_arithmetic.h"
#include "tree/region.h"
#include "tree/scope.h"

namespace mcdc {

source::Meanings meanings_in(const source::Syntax& syntax, const Scope& scope);

class CompiledArithmetic {
 public:
  CompiledArithmetic(const Region& region, const Scope& scope,
                     const std::vector<source::WrittenVariable>& variables,
                     source::Arithmetic& arithmetic)
      : region_(region),
        scope_(scope),
        variables_(variables),
        arithmetic_(arithmetic),
        types_(variables.size()) {}

  // Nothing if a part is neither arithmetic nor one of the variables.
  std::optional<std::uint32_t> read(tree node);
  // Of each variable that a tree has had.
  const std::vector<std::optional<ValueType>>& types() const { return types_; }

 private:
  std::optional<std::uint32_t> read_operation(tree node);
  std::optional<std::uint32_t> read_binary(tree node);
  std::optional<std::uint32_t> read_variable(tree node);
  bool has_all_parts(source::Span written, tree node) const;
  std::optional<std::uint32_t> read_bit_field(tree word);
  std::optional<std::uint32_t> variable(std::uint32_t index, tree type);

  const Region& region_;
  const Scope& scope_;
  const std::vector<source::WrittenVariable>& variables_;
  source::Arithmetic& arithmetic_;
  std::vector<std::optional<ValueType>> types_;
};

}  // namespace mcdc
