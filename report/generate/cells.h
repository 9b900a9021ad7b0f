// Bytes of target memory, and scalars read from and written to them.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/terms.h"

namespace mcdc::generate {

struct Cell {
  TermId term = 0;  // of the whole scalar that this is byte `part` of, from the lowest
  ObjectId object = 0;
  std::uint8_t byte = 0;
  std::uint8_t part = 0;
  bool is_set = false;

  bool operator==(const Cell&) const = default;
};

using Cells = std::vector<Cell>;

// Where a scalar lies. Bits are numbered as the target numbers those of bit-fields.
struct Span {
  std::uint64_t bit_offset = 0;
  unsigned width = 0;

  std::uint64_t first_byte() const { return bit_offset / 8; }
  std::uint64_t end_byte() const { return (bit_offset + width + 7) / 8; }
};

// Cells that are not set count as zero.
Value read_cells(Terms& terms, const Cells& cells, Span span, bool big_endian);
void write_cells(Terms& terms, Cells& cells, std::uint64_t bit_offset, const Value& value,
                 bool big_endian);

}  // namespace mcdc::generate
