// GCC's __atomic functions, as one thread sees them.
#include <algorithm>

#include "generate/library/models.h"

namespace mcdc::generate {
namespace {

Value load_word(LibraryCall& call, const Value& pointer, unsigned bytes) {
  call.path.approximate("an atomic keeps its value during a test");
  const std::vector<ir::Type>& types = call.program.types;
  const auto word = std::find_if(types.begin(), types.end(), [&](const ir::Type& type) {
    return type.kind == ir::Type::Kind::integer && type.bytes == bytes && type.bits == 8 * bytes;
  });
  if (word == types.end()) throw Stop{Stop::Kind::unsupported, "an atomic of this size"};
  return call.memory.load(pointer, static_cast<std::uint32_t>(word - types.begin()));
}

void add_atomics_of_size(Models& models, unsigned bytes) {
  const auto add = [&](const std::string& operation, const Model& model) {
    models["__atomic_" + operation + '_' + std::to_string(bytes)] = model;
  };
  const auto given = [bytes](LibraryCall& call, std::size_t at) {
    return call.terms.resize(call.arguments[at], 8 * bytes, false);
  };
  add("load", {1, [=](LibraryCall& call) { return load_word(call, call.arguments[0], bytes); }});
  add("store", {2, [=](LibraryCall& call) {
                  call.memory.store(call.arguments[0], given(call, 1));
                  return whole_number(0);
                }});
  add("exchange", {2, [=](LibraryCall& call) {
                     const Value old = load_word(call, call.arguments[0], bytes);
                     call.memory.store(call.arguments[0], given(call, 1));
                     return old;
                   }});
  add("compare_exchange",
      {3, [=](LibraryCall& call) {
         const Value old = load_word(call, call.arguments[0], bytes);
         const bool is_expected = call.path.branch(
             call.terms.apply(Fn::equal, old, load_word(call, call.arguments[1], bytes)));
         call.memory.store(call.arguments[is_expected ? 0 : 1], is_expected ? given(call, 2) : old);
         return whole_number(is_expected ? 1 : 0);
       }});
  for (const auto& [name, fn] : std::map<std::string, Fn>{{"add", Fn::add},
                                                          {"sub", Fn::subtract},
                                                          {"and", Fn::bit_and},
                                                          {"or", Fn::bit_or},
                                                          {"xor", Fn::bit_xor}}) {
    for (const bool gives_old : {false, true}) {
      add(gives_old ? "fetch_" + name : name + "_fetch",
          {2, [=, fn = fn](LibraryCall& call) {
             const Value old = load_word(call, call.arguments[0], bytes);
             const Value changed = call.terms.apply(fn, old, given(call, 1));
             call.memory.store(call.arguments[0], changed);
             return gives_old ? old : changed;
           }});
    }
  }
}

}  // namespace

void add_atomic_models(Models& models) {
  for (const unsigned bytes : {1, 2, 4, 8}) add_atomics_of_size(models, bytes);
}

}  // namespace mcdc::generate
