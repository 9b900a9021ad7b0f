#include "generate/test_file/stubs.h"

#include <fmt/format.h>

#include <algorithm>

#include "generate/library/library.h"
#include "generate/test_file/literals.h"

namespace mcdc::generate {
namespace {

// Such a function gets its stub under another symbol, so that the C library and the coverage
// runtime keep their own `read` or `malloc`.
bool is_renamed(const std::string& symbol) { return !symbol.empty() && !symbol.starts_with("_Z"); }

}  // namespace

Stubs::Stubs(const Subject& subject, const Inputs& inputs, const std::vector<const Run*>& calls,
             NamePool& names)
    : subject_(subject), inputs_(inputs) {
  const std::vector<ir::Function>& functions = subject.program().functions;
  for (std::uint32_t index = 0; index < functions.size(); ++index) {
    // The compiler may call a built-in function at any time; it stays unless a test needs a stub.
    if (can_stub(functions[index]) && !functions[index].is_builtin) stubs_[Inputs::function(index)];
  }
  for (const Run* call : calls) note_call(*call);
  for (auto& [id, stub] : stubs_) {
    const Object& object = inputs.object(id);
    if (object.kind == Object::Kind::function) stub.symbol = subject.function(object.index).symbol;
    std::string name = is_renamed(stub.symbol) ? stub.symbol : object.name;
    name = identifier_from(name.erase(0, name.find_first_not_of('_')));  // or it would be reserved
    stub.function = names.take("stub_" + name);
    if (stub.calls != 0) stub.table = names.take(name + "_calls");
  }
}

void Stubs::note_call(const Run& call) {
  escapes_ = escapes_ || call.leaves_by_stub;
  for (const auto& [id, count] : call.stub_calls) stubs_[id].is_called = true;
  for (const auto& [id, footprint] : call.footprints) {
    const Object& object = inputs_.object(id);
    const bool is_external_function =
        object.kind == Object::Kind::function && can_stub(subject_.function(object.index));
    if (object.kind == Object::Kind::callback || is_external_function) stubs_[id];
    if (object.kind != Object::Kind::stub_result && object.kind != Object::Kind::stub_output)
      continue;
    Stub& stub = stubs_[object.parent];
    stub.calls = std::max(stub.calls, object.call + 1);
    if (object.kind == Object::Kind::stub_result) {
      stub.has_results = true;
    } else {
      stub.outputs.insert(object.index);
    }
  }
}

std::string Stubs::renamings() const {
  std::string text;
  for (const auto& [id, stub] : stubs_) {
    if (is_renamed(stub.symbol)) {
      text += fmt::format("#pragma redefine_extname {} {}\n", stub.symbol, stub.function);
    }
  }
  return text;
}

// Whatever travels as an address may be called `void *`.
std::string Stubs::passed_as(const ir::Spelled& spelled) const {
  const ir::Type& type = subject_.type(spelled.type);
  if (type.is_reference || !type.is_plain) return "void *";
  if (!spelled.spelling.empty()) return spelled.spelling;
  return type.kind == ir::Type::Kind::pointer ? "void *" : "int";
}

std::string Stubs::define_table(const Stub& stub, const ir::Type& signature) const {
  // The entry after the last stays empty, and serves any further call.
  const std::uint32_t entries = stub.calls + 1;
  std::string text = "static struct {\n  unsigned count;\n";
  if (stub.has_results) {
    text += fmt::format("  {}[{}];\n", declaration(passed_as(signature.target), "result"), entries);
  }
  for (const std::uint32_t output : stub.outputs) {
    text += fmt::format("  const void *output_{0}[{1}];\n  size_t output_{0}_size[{1}];\n",
                        output + 1, entries);
  }
  return text + fmt::format("}} {};\n", stub.table);
}

std::string Stubs::define_function(ObjectId id, const Stub& stub, bool is_cxx) const {
  const Object& object = inputs_.object(id);
  const ir::Type& signature = subject_.type(object.element.type);
  const bool is_exact = stub.is_called || stub.symbol.empty();
  const std::string result = is_exact ? passed_as(signature.target) : "void";
  std::vector<std::string> parameters;
  std::string body;
  if (!stub.table.empty()) {
    body = fmt::format("  unsigned call = {0}.count < {1} ? {0}.count : {1};\n  {0}.count++;\n",
                       stub.table, stub.calls);
  }
  if (result != "void" && !stub.has_results)
    body.insert(0, fmt::format("  static {};\n", declaration(result, "zero")));
  for (std::size_t at = 0; is_exact && at < signature.parameters.size(); ++at) {
    parameters.push_back(
        declaration(passed_as(signature.parameters[at]), fmt::format("argument_{}", at + 1)));
  }
  if (!parameters.empty() && signature.variadic) parameters.emplace_back("...");
  for (const std::uint32_t output : stub.outputs) {
    body += fmt::format(
        "  if ({0}.output_{1}[call])\n"
        "    __builtin_memcpy((void *)argument_{1}, {0}.output_{1}[call], "
        "{0}.output_{1}_size[call]);\n",
        stub.table, output + 1);
  }
  if (stub.is_called && !stub.symbol.empty() && subject_.function(object.index).never_returns) {
    body += fmt::format("  __builtin_longjmp({}, 1);\n", kEscapeBuffer);
  } else if (result != "void") {
    body += fmt::format("  return {};\n", stub.has_results ? stub.table + ".result[call]" : "zero");
  }

  const std::string head = declaration(
      result,
      fmt::format("{}({})", stub.function,
                  parameters.empty() ? "void" : fmt::format("{}", fmt::join(parameters, ", "))));
  std::string text = stub.table.empty() ? "" : define_table(stub, signature);
  if (stub.symbol.empty()) {
    text += "static ";
  } else if (!is_renamed(stub.symbol)) {
    text += fmt::format("{} __asm__(\"{}\");\n", head, stub.symbol);
  } else if (is_cxx) {
    text += "extern \"C\" ";
  }
  return text + head + (body.empty() ? " {}\n" : " {\n" + body + "}\n\n");
}

std::string Stubs::writable_name(const ir::Global& global) {
  return global.is_const && global.is_external ? "writable_" + identifier_from(global.name)
                                               : global.name;
}

std::string Stubs::define_variable(const ir::Global& global, bool is_cxx) const {
  const ir::Type& type = subject_.type(global.type);
  const char* storage = global.is_thread_local ? "__thread " : "";
  const char* zero = is_cxx ? " = {}" : "";
  const bool is_open = type.kind == ir::Type::Kind::array && type.count == 0 && global.bytes != 0;
  const std::string count =
      is_open ? fmt::format("[{}]", global.bytes / subject_.type(type.target.type).bytes) : "";
  const std::string& spelling = is_open ? type.target.spelling : type.spelling;
  if (global.is_const && global.bytes != 0 && type.is_plain && !spelling.empty()) {
    return fmt::format("{}{}{} __asm__(\"{}\");\n", storage,
                       declaration(spelling, writable_name(global)), count, global.symbol);
  }
  if (is_open) {
    return fmt::format("{0}__typeof__({1}[0]) {1}{2}{3};\n", storage, global.name, count, zero);
  }
  if (type.bytes != 0 && type.is_plain && !type.is_reference) {
    return fmt::format("{0}__typeof__({1}) {1}{2};\n", storage, global.name, zero);
  }
  return fmt::format("{}long double mcdc_room_for_{}[{}] __asm__(\"{}\");\n", storage,
                     identifier_from(global.symbol), type.bytes / 4 + 1, global.symbol);
}

std::string Stubs::definitions(bool is_cxx) const {
  std::string variables;
  for (const ir::Global& global : subject_.program().globals) {
    if (global.is_external && !global.is_hidden) variables += define_variable(global, is_cxx);
  }
  std::string called = escapes_ ? fmt::format("static void *{}[5];\n\n", kEscapeBuffer) : "";
  std::string others;
  for (const auto& [id, stub] : stubs_)
    (stub.is_called ? called : others) += define_function(id, stub, is_cxx);
  const auto section = [](const char* title, const std::string& text) {
    return text.empty()
               ? ""
               : fmt::format("/* {} */\n{}{}", title, text, text.ends_with("\n\n") ? "" : "\n");
  };
  return section("Variables that another file would define.", variables) +
         section("Stubs. A test says what each call gives back.", called) +
         section("Stubs that no test calls.", others);
}

}  // namespace mcdc::generate
