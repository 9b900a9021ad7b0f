// Finds the members and elements that lie at an offset of a type.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "export/program.h"
#include "generate/state/cells.h"

namespace mcdc::generate {

// A part of a type, at any depth.
struct Part {
  std::uint32_t type = 0;
  std::uint64_t bit_offset = 0;
  std::string path;  // ".limits[2].low"
  bool is_bit_field = false;
  bool is_const = false;
  bool is_public = true;
};

Span span_of(const ir::Program& program, const Part& scalar);

// Visits the parts of `whole` that overlap byte `byte`, outer ones first, until `visit` is true.
bool find_part(const ir::Program& program, const Part& whole, std::uint64_t byte,
               const std::function<bool(const Part&)>& visit);

// Whether the last member is an array that goes on past the type's size.
bool has_open_end(const ir::Program& program, std::uint32_t type);

}  // namespace mcdc::generate
