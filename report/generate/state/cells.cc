#include "generate/state/cells.h"

#include "generate/state/path.h"

namespace mcdc::generate {
namespace {

// The whole bytes that hold a span, by their significance.
struct Word {
  std::uint64_t first = 0;
  unsigned bytes = 0;
  unsigned shift = 0;  // of the span's lowest bit
  unsigned width = 0;
  bool big_endian = false;

  Word(Span span, bool is_big_endian)
      : first(span.first_byte()),
        bytes(static_cast<unsigned>(span.end_byte() - first)),
        shift(static_cast<unsigned>(span.bit_offset % 8)),
        width(span.width),
        big_endian(is_big_endian) {
    if (big_endian) shift = bytes * 8 - shift - span.width;
  }

  std::uint64_t at(unsigned part) const { return first + (big_endian ? bytes - 1 - part : part); }
  // The span's bits in that byte.
  std::uint8_t mask(unsigned part) const {
    return static_cast<std::uint8_t>(all_ones(width) << shift >> (8 * part));
  }
};

Value read_word(Terms& terms, const Cells& cells, const Word& word) {
  Value whole;
  for (unsigned part = 0; part < word.bytes;) {
    // The longest run of bytes that are constant, or are neighbours in one term.
    const Cell& first = cells[word.at(part)];
    Bits bits = 0;
    unsigned length = 0;
    for (; part < word.bytes; ++part, ++length) {
      const Cell& cell = cells[word.at(part)];
      if (cell.term != first.term || (cell.term != 0 && cell.part != first.part + length)) break;
      bits |= Bits{cell.byte} << (8 * length);
    }
    Value run = constant(bits, 8 * length);
    if (first.term != 0) {
      const Value source{bits << (8 * first.part), first.term, 0, terms[first.term].width};
      run = terms.extract(source, 8 * first.part, 8 * length);
    }
    whole = whole.width == 0 ? run : terms.concatenate(run, whole);
  }
  whole.object = cells[word.first].object;
  for (unsigned part = 0; part < word.bytes; ++part) {
    if (cells[word.at(part)].object != whole.object) whole.object = 0;
  }
  return whole;
}

}  // namespace

void check_cell_count(std::uint64_t count) {
  if (count > kMostCells) throw Stop{Stop::Kind::limit, "more than 16 MiB of one object"};
}

Value read_cells(Terms& terms, const Cells& cells, Span span, bool big_endian) {
  const Word word(span, big_endian);
  return terms.extract(read_word(terms, cells, word), word.shift, span.width);
}

void write_cells(Terms& terms, Cells& cells, std::uint64_t bit_offset, const Value& value,
                 bool big_endian) {
  const Word word({bit_offset, value.width}, big_endian);
  Value whole = value;
  if (value.width != word.bytes * 8) {
    const Value old = read_word(terms, cells, word);
    if (word.shift != 0) whole = terms.concatenate(whole, terms.extract(old, 0, word.shift));
    if (whole.width != old.width) {
      whole = terms.concatenate(terms.extract(old, whole.width, old.width - whole.width), whole);
    }
  }
  for (unsigned part = 0; part < word.bytes; ++part) {
    Cell& cell = cells[word.at(part)];
    cell = {whole.term,
            whole.object,
            static_cast<std::uint8_t>(whole.bits >> (8 * part)),
            static_cast<std::uint8_t>(part),
            true,
            static_cast<std::uint8_t>(cell.spare & ~word.mask(part))};
  }
}

bool has_spare_bits(const Cells& cells, Span span, bool big_endian) {
  const Word word(span, big_endian);
  for (unsigned part = 0; part < word.bytes; ++part) {
    if ((cells[word.at(part)].spare & word.mask(part)) != 0) return true;
  }
  return false;
}

}  // namespace mcdc::generate
