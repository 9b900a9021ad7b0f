// Emits the instructions of one function, and turns GIMPLE's operands and memory references into
// values and addresses.
#pragma once

#include "export/headers.h"
#include "export/tables.h"

namespace mcdc::exporter {

class Builder {
 public:
  Builder(Tables& tables, ir::Function& built) : tables_(tables), built_(built) {}

  void enter_block(std::uint32_t block) { block_ = block; }
  std::uint32_t block() const { return block_; }
  void locate(location_t location);
  std::uint32_t line() const { return line_; }

  bool is_scalar(tree type);

  ir::Instruction& emit(ir::Op op, std::vector<std::uint32_t> operands = {});
  // Emits an operation and gives its result.
  std::uint32_t compute(ir::Op op, tree type, std::vector<std::uint32_t> operands);
  // A run stops here. The result stands for any value.
  std::uint32_t unsupported(const std::string& construct, tree type = void_type_node);

  std::uint32_t temporary(tree type);
  std::uint32_t number(tree type, std::int64_t value);
  // An SSA name; for a complex one, part 1 is the imaginary.
  std::uint32_t name(tree ssa_name, unsigned part = 0);

  // A scalar's value, loaded if need be; anything else's address.
  std::uint32_t read(tree node);
  void write(tree target, std::uint32_t value);
  std::uint32_t address(tree reference);

 private:
  struct Place {
    std::uint32_t base = 0;
    std::uint64_t bit_offset = 0;
  };

  std::uint32_t add_operand(const ir::Operand& operand);
  Place place(tree reference);
  Place element_place(tree reference, bool allow_end);
  std::uint32_t variable_address(tree declaration);
  std::uint32_t flush(Place place);
  ir::Instruction& access(ir::Op op, tree reference);

  Tables& tables_;
  ir::Function& built_;
  std::uint32_t block_ = 0;
  std::uint32_t line_ = 0;
  std::map<std::pair<unsigned, unsigned>, std::uint32_t> names_;
  std::map<unsigned, std::uint32_t> variables_;
};

}  // namespace mcdc::exporter
