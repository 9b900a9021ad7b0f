#include "generate/machine/argument_lists.h"

namespace mcdc::generate {

bool ArgumentLists::handle(std::string_view callee, const std::vector<Value>& arguments,
                           std::span<const Value> unnamed_arguments) {
  if (!callee.starts_with("__builtin_va_") || arguments.empty()) return false;
  const Value& list = arguments.front();
  const auto source = remaining_.find(arguments.back().bits);
  if (callee.ends_with("start")) {
    memory_.fill(list, constant(0, 8), pointer_bits_ / 8);
    remaining_[list.bits] = {unnamed_arguments.begin(), unnamed_arguments.end()};
  } else if (callee.ends_with("copy") && source != remaining_.end()) {
    remaining_[list.bits] = source->second;
  } else {
    remaining_.erase(list.bits);
  }
  return true;
}

Value ArgumentLists::take(const Value& list, unsigned bits) {
  std::vector<Value>& remaining = remaining_[list.bits];
  if (remaining.empty() || remaining.front().width != bits) {
    throw Stop{Stop::Kind::unsupported, "a variable argument that the unit does not pass"};
  }
  const Value first = remaining.front();
  remaining.erase(remaining.begin());
  return first;
}

}  // namespace mcdc::generate
