// The function that tests are generated for, in its unit.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "export/program.h"
#include "notes/notes.h"

namespace mcdc::generate {

using BlockId = std::uint32_t;  // counts through all functions

struct Site {
  BlockId block = 0;
  std::uint32_t instruction = 0;

  auto operator<=>(const Site&) const = default;
};

// With or without its namespaces, and without template arguments.
bool is_named(const ir::Function& function, const std::string& name);

class Subject {
 public:
  Subject(ir::Program exported, notes::Unit notes, std::uint32_t function);

  const ir::Program& program() const { return program_; }
  const notes::Unit& unit() const { return unit_; }
  std::uint32_t entry() const { return entry_; }
  const ir::Function& function(std::uint32_t index) const { return program_.functions[index]; }
  const ir::Type& type(std::uint32_t index) const { return program_.types[index]; }

  BlockId block_count() const { return first_blocks_.back(); }
  BlockId first_block(std::uint32_t function) const { return first_blocks_[function]; }
  std::uint32_t function_of(BlockId block) const;
  const ir::Block& block(BlockId block) const;
  // "door.c:12"
  std::string place(Site site) const;

  // Calls `visit(instruction, block)` for each `op` in function `index`.
  void for_each(ir::Op op, std::uint32_t index, const auto& visit) const {
    BlockId id = first_block(index);
    for (const ir::Block& each : function(index).blocks) {
      for (const ir::Instruction& instruction : each.instructions) {
        if (instruction.op == op) visit(instruction, id);
      }
      ++id;
    }
  }

  // The functions with a body that `call` may enter.
  std::vector<std::uint32_t> callees(const ir::Function& caller, const ir::Instruction& call) const;
  // Those with a body whose address the unit takes.
  const std::vector<std::uint32_t>& address_taken() const { return address_taken_; }
  // The entry and all that it may call, directly or not.
  const std::vector<std::uint32_t>& reachable() const { return reachable_; }

  // Whether a pointer to one may be set to an object of the other.
  bool are_alike(std::uint32_t first, std::uint32_t second) const;

 private:
  void find_address_taken();
  void find_reachable();

  ir::Program program_;
  notes::Unit unit_;
  std::uint32_t entry_;
  std::vector<BlockId> first_blocks_;
  std::vector<std::uint32_t> address_taken_;
  std::vector<std::uint32_t> reachable_;
};

}  // namespace mcdc::generate
