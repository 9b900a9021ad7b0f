#include "generate/machine/stub_call.h"

#include <fmt/core.h>

#include <algorithm>

namespace mcdc::generate {
namespace {

// Each call of a stub has its own entry in the test's table of results.
constexpr std::uint32_t kMostStubCalls = 1024;

}  // namespace

Value perform_stub_call(const StubCall& call, const Subject& subject, Inputs& inputs, Path& path,
                        Memory& memory) {
  const auto& [stub, number, arguments, has_result, destination] = call;
  const Object& object = inputs.object(stub);
  const ir::Type& signature = subject.type(object.element.type);
  path.approximate(fmt::format("the stub for `{}` changes no global", object.name));
  if (number >= kMostStubCalls) {
    throw Stop{Stop::Kind::limit,
               fmt::format("more than {} calls of `{}`", kMostStubCalls, object.name)};
  }
  for (std::uint32_t at = 0; at < std::min(arguments.size(), signature.parameters.size()); ++at) {
    const ir::Type& pointer = subject.type(signature.parameters[at].type);
    if (pointer.kind != ir::Type::Kind::pointer || pointer.target_is_const) continue;
    const std::uint64_t bytes =
        memory.output_bytes(arguments[at], subject.type(pointer.target.type));
    if (bytes == 0 || pointer.target.spelling.empty()) continue;
    memory.copy(arguments[at], inputs.address_of(inputs.stub_output(stub, number, at, pointer)),
                bytes);
  }
  if (!has_result) return {};
  const Value result = inputs.address_of(inputs.stub_result(stub, number));
  const ir::Type& type = subject.type(signature.target.type);
  if (type.is_scalar()) return memory.load(result, signature.target.type);
  if (!type.is_plain) throw Stop{Stop::Kind::unsupported, "a stub that returns a class"};
  if (destination.width != 0) memory.copy(destination, result, type.bytes);
  return {};
}

}  // namespace mcdc::generate
