// Words pieces of source for the notes: their text, their place and what identifies them.
#pragma once

#include "gcc.h"
#include "notes/notes.h"
#include "source/inventory.h"
#include "source/spelling.h"

namespace mcdc {

struct FunctionName {
  std::string plain;     // without template arguments
  std::string instance;  // with them; empty if there are none
};
FunctionName function_name(tree function);

class Describer {
 public:
  Describer(const source::Syntax& syntax, std::string function)
      : syntax_(syntax), function_(std::move(function)) {}

  // The subformulas that the user wrote: all of it, or what was passed to a system macro.
  std::vector<std::uint32_t> user_roots(const source::WrittenDecision& decision) const;

  source::Spelling spelling(const source::FormulaNode& node) const;
  // `identity` is the whole decision, if `shown` is only a part of it.
  notes::Written written(const source::Spelling& shown, source::Span identity) const;
  notes::Condition condition(const source::WrittenDecision& decision, std::uint32_t root,
                             std::uint32_t node, const notes::Written& whole) const;
  std::uint64_t fingerprint(source::Span span) const {
    return source::fingerprint(syntax_.tokens(span));
  }

 private:
  void add_user_roots(const source::Formula& formula, std::uint32_t node,
                      std::vector<std::uint32_t>& roots) const;

  const source::Syntax& syntax_;
  std::string function_;
};

// An operand's place among those of the subformula at `root`.
std::uint32_t operand_number(const source::Formula& formula, std::uint32_t root,
                             std::uint32_t node);

// The entry of the notes for a file, by the compiler's name for it.
std::uint32_t file_index(const char* path);

}  // namespace mcdc
