#include "generate/library.h"

#include <set>

#include "generate/library_models.h"

namespace mcdc::generate {
namespace {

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
                      constexpr std::uint64_t kMostStackBytes = 16'384;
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

void return_address_of(ir::Program& program, ir::Function& function, ir::Global global) {
  function.operands = {{ir::Operand::Kind::global, program.types[function.type].target.type,
                        static_cast<std::uint32_t>(program.globals.size())}};
  function.blocks = {{{{.op = ir::Op::leave, .operands = {0}}}, {}}};
  function.is_external = false;
  global.is_system = true;
  program.globals.push_back(std::move(global));
}

void add_library_data(ir::Program& program) {
  std::uint64_t streams = 0;  // each has its number for an address
  for (ir::Global& global : program.globals) {
    const bool is_stream =
        global.symbol == "stdin" || global.symbol == "stdout" || global.symbol == "stderr";
    if (!global.is_external || !global.is_system ||
        !(is_stream || global.symbol.starts_with('_'))) {
      continue;
    }
    global.is_external = false;
    global.is_const = true;
    global.is_initial_known = is_stream;
    global.initial = {
        {0, false, {ir::Operand::Kind::constant, program.byte_type, 0, is_stream ? ++streams : 0}}};
  }
  for (ir::Function& function : program.functions) {
    if (!function.blocks.empty()) continue;
    if (function.symbol == "__errno_location" || function.symbol == "__errno") {
      const std::uint32_t number =
          program.types[program.types[function.type].target.type].target.type;
      return_address_of(program, function,
                        {.name = "errno", .type = number, .bytes = program.types[number].bytes});
    } else {
      define_character_table(program, function);
    }
  }
}

}  // namespace mcdc::generate
