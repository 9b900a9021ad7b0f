#include "generate/library/library.h"

#include <set>

#include "generate/library/models.h"

namespace mcdc::generate {
namespace {

// A test should run on a small stack too.
constexpr std::uint64_t kMostStackBytes = 16'384;

void add_program_models(Models& models) {
  const auto skip = [&](std::initializer_list<const char*> names, const char* approximation) {
    for (const char* name : names) {
      models[name] = {0, [approximation](LibraryCall& call) {
                        if (approximation != nullptr) call.path.approximate(approximation);
                        return whole_number(0);
                      }};
    }
  };
  // A test prints with these itself, so they stay.
  skip({"printf", "puts", "putchar", "fflush"}, "printing counts as doing nothing");
  skip({"__sync_synchronize", "__atomic_thread_fence", "__atomic_signal_fence"},
       kUndisturbedMemory);
  skip({"constant_p"}, "__builtin_constant_p counts as false");
  skip({"stack_save", "stack_restore", "prefetch"}, nullptr);
  for (const char* name : {"alloca", "alloca_with_align"}) {
    models[name] = {1, [](LibraryCall& call) {
                      const Value& bytes = call.arguments[0];
                      call.path.require(call.terms.between(bytes, 1, kMostStackBytes),
                                        "an empty or huge array on the stack");
                      return call.memory.add_local(
                          0, static_cast<std::uint64_t>(call.path.pin(bytes)));
                    }};
  }
  const auto stop = [&](std::initializer_list<const char*> names, const char* cause) {
    for (const char* name : names) {
      models[name] = {0, [cause](LibraryCall&) -> Value {
                        throw Stop{Stop::Kind::undefined, cause};
                      }};
    }
  };
  stop({"__assert_fail", "__assert_func", "__assert"}, "a failed assertion");
  stop({"abort", "trap", "exit", "_exit", "_Exit"}, "the end of the program");
  stop({"unreachable"}, "__builtin_unreachable");
  stop({"__ubsan_handle_divrem_overflow", "__ubsan_handle_divrem_overflow_abort"},
       "signed overflow");
}

const Model* model_of(const ir::Function& function) {
  static const Models models = [] {
    Models made;
    for (const auto add : {add_text_models, add_character_models, add_number_models,
                           add_atomic_models, add_program_models}) {
      add(made);
    }
    return made;
  }();
  // Firmware often declares memcpy itself, but its `log` is another function altogether.
  const bool is_standard = function.is_system || function.symbol.starts_with("mem") ||
                           function.symbol.starts_with("str") || function.symbol == "printf";
  std::string_view name = function.symbol;
  if (name.starts_with("__builtin_")) name.remove_prefix(name.find('_', 2) + 1);
  const auto found = models.find(name);
  return is_standard && found != models.end() ? &found->second : nullptr;
}

}  // namespace

std::optional<Value> call_library(const ir::Function& function, LibraryCall call) {
  const Model* model = model_of(function);
  if (model == nullptr || call.arguments.size() < model->arguments) return {};
  return model->run(call);
}

bool can_stub(const ir::Function& function) {
  // A test itself needs some of these, and a stub of the others would derail the program.
  static const std::set<std::string> kept = {"fork", "waitpid", "setjmp", "longjmp", "siglongjmp"};
  const bool is_internal = function.symbol.starts_with('_') || kept.contains(function.symbol);
  return function.is_external && model_of(function) == nullptr &&
         !(function.is_system && is_internal);
}

}  // namespace mcdc::generate
