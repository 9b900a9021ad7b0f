// The types, globals and functions of the exported program, each entered when it is first met.
#pragma once

#include "export/headers.h"

namespace mcdc::exporter {

// It keys by numbers and names, because GCC may collect any tree between two passes.
class Tables {
 public:
  Tables();

  ir::Program& program() { return program_; }

  std::uint32_t type(tree node);
  std::uint32_t global(tree node);  // a variable or a string
  std::uint32_t function(tree declaration);

  // A number, or an address that the linker would fix.
  std::optional<ir::Operand> constant(tree node);

 private:
  ir::Type describe_type(tree node);
  void describe_members(tree node, ir::Type& described);
  void describe_signature(tree node, ir::Type& described);
  ir::Global describe_global(tree node);
  std::optional<ir::Operand> constant_address(tree reference);
  bool flatten(tree initial, std::uint64_t bit_offset, std::vector<ir::Piece>& pieces);
  bool flatten_elements(tree initial, std::uint64_t bit_offset, std::vector<ir::Piece>& pieces);
  void flatten_bytes(const std::string& bytes, std::uint64_t bit_offset,
                     std::vector<ir::Piece>& pieces) const;

  ir::Program program_;
  std::map<unsigned, std::uint32_t> types_;
  std::map<std::string, std::uint32_t> globals_;
  std::map<std::string, std::uint32_t> functions_;
};

// 0 if it has no fixed size.
std::uint64_t bytes_of(tree type);

}  // namespace mcdc::exporter
