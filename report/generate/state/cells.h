// Bytes of target memory, and scalars read from and written to them.
#pragma once

#include <cstdint>
#include <vector>

#include "generate/terms/terms.h"

namespace mcdc::generate {

struct Cell {
  TermId term = 0;  // of the whole scalar that this is byte `part` of, from the lowest
  ObjectId object = 0;
  std::uint8_t byte = 0;
  std::uint8_t part = 0;
  bool is_set = false;
  std::uint8_t spare = 0;  // the bits of an input that no member holds; they count as zero

  bool operator==(const Cell&) const = default;
};

using Cells = std::vector<Cell>;

// Of one object. Its cells then take up 200 MB.
inline constexpr std::uint64_t kMostCells = std::uint64_t{1} << 24;

// Stops the run at more than kMostCells.
void check_cell_count(std::uint64_t count);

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
bool has_spare_bits(const Cells& cells, Span span, bool big_endian);

}  // namespace mcdc::generate
