// How a condition stays recognisable on its way through the compiler.
//
//   front end   .LAUNDER (a < b, 7, ...)       a marker: a call, which no folding sees through
//   with a CFG  __mcdc_probes[7] = t           a probe: a volatile store, which every optimisation
//                                              keeps, and which leaves the CFG as gcov expects it
#pragma once

#include "gcc.h"

namespace mcdc {

// `number` indexes Unit::marked_conditions. The marker is a boolean with the value of `test`.
tree build_marker(std::uint32_t number, tree test, location_t location);
bool is_marker(const_tree node);
bool is_marker(const gimple* statement);
// Nothing if another unit made it.
std::optional<std::uint32_t> marker_number(const gcall* marker);

gassign* build_probe(std::uint32_t number, tree value);

struct Probe {
  std::uint32_t decision = 0;  // index into notes::Unit::decisions
  std::uint32_t condition = 0;
  tree value = nullptr;   // a boolean
  bool inverted = false;  // `value` is true when the shown text is false
};

std::optional<Probe> as_probe(const gimple* statement);

// Whether a statement neither touches memory nor can fail.
bool only_computes(const gimple* statement);

// The edges on which a probe's shown text is false and true, if its block ends by testing the
// probe's value and nothing on the way there can fail or be seen. Needs SSA form.
struct ProbeEdges {
  edge if_false = nullptr;
  edge if_true = nullptr;

  edge on(bool value) const { return value ? if_true : if_false; }
};
std::optional<ProbeEdges> edges_of(gimple* statement, const Probe& probe);

// Keep the array of probes, and the functions that have markers, from the garbage collector.
void keep_alive(tree function);
void register_probe_roots(const char* plugin_name);

}  // namespace mcdc
