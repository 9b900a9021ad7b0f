// The va_lists of a run. What one holds differs between targets, so the arguments that it has left
// are kept here, by its address.
#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "generate/state/memory.h"

namespace mcdc::generate {

class ArgumentLists {
 public:
  ArgumentLists(Memory& memory, unsigned pointer_bits)
      : memory_(memory), pointer_bits_(pointer_bits) {}

  // Does the work of va_start, va_copy or va_end. False if `callee` is none of them.
  bool handle(std::string_view callee, const std::vector<Value>& arguments,
              std::span<const Value> unnamed_arguments);

  // va_arg
  Value take(const Value& list, unsigned bits);

 private:
  Memory& memory_;
  unsigned pointer_bits_;
  std::map<Bits, std::vector<Value>> remaining_;
};

}  // namespace mcdc::generate
