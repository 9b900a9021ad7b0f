#include "generate/test_file/call_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "generate/test_file/literals.h"

namespace mcdc::generate {
namespace {

constexpr std::uint64_t kLargestAutomatic = 1024;  // larger objects are static
constexpr std::uint64_t kLongestInitialiser = 64;  // a longer list is hard to read
// Where a run reads more of one object, those inputs that are zero are not listed.
constexpr std::size_t kMostListedZeros = 12;

// An object as the test declares or names it.
struct Declared {
  std::string name;
  std::uint32_t type = 0;   // of an element, if it is an array here
  std::uint64_t count = 0;  // 0: no array
};

class CallWriter {
 public:
  CallWriter(const CallContext& context, const Run& call)
      : context_(context),
        subject_(context.subject),
        inputs_(context.inputs),
        call_(call),
        names_(context.names),
        result_(names_.take("result")) {
    for (const VariableId id : call.reads) reads_[inputs_.variable(id).object].push_back(id);
  }

  CallText write() {
    for (const auto& [id, footprint] : call_.footprints) {
      if (inputs_.object(id).is_array()) declare_target(id, footprint);
    }
    std::vector<std::string> arguments;
    const ir::Function& function = subject_.function(subject_.entry());
    for (std::uint32_t index = 0; index < function.parameters.size(); ++index) {
      arguments.push_back(argument(inputs_.parameter(index)));
    }
    set_all_inputs();
    const ir::Spelled& type = subject_.type(function.type).target;
    if (subject_.type(type.type).bytes == 0 || type.spelling.empty() || call_.leaves_by_stub) {
      result_.clear();
    }
    invoke(fmt::format("{}({});", context_.callee, fmt::join(arguments, ", ")), type);
    CallText text{std::move(declarations_), result_};
    text.lines.insert(text.lines.end(), statements_.begin(), statements_.end());
    return text;
  }

 private:
  Bits value_of(VariableId id) const { return inputs_.value_of(id, call_.assignment); }
  const char* empty_initialiser() const { return context_.is_cxx ? " = {}" : " = {0}"; }

  static std::string clearing(const std::string& name) {
    return fmt::format("__builtin_memset((void *)&{0}, 0, sizeof {0});", name);
  }

  std::string local_name(const Object& object) {
    std::string name = object.name;
    for (std::size_t at = name.find("[0]."); at != std::string::npos; at = name.find("[0]."))
      name.erase(at, 3);
    if (name.ends_with("()")) name += "target";
    return names_.take(identifier_from(name));
  }

  // The values of a buffer, if a list in braces can give all that the run reads of it.
  std::optional<std::string> initialiser(ObjectId id, const Declared& declared) {
    const ir::Type& type = subject_.type(declared.type);
    if (!type.is_scalar() || type.kind == ir::Type::Kind::pointer ||
        declared.count > kLongestInitialiser)
      return {};
    std::vector<std::string> items;
    for (const VariableId read : reads_[id]) {
      const Variable& variable = inputs_.variable(read);
      if (variable.holder.type != declared.type || variable.holder.offset % type.bytes != 0)
        return {};
      const std::size_t index = variable.holder.offset / type.bytes;
      if (index >= items.size()) items.resize(index + 1, number_literal(type, 0));
      items[index] = number_literal(type, value_of(read));
    }
    if (items.empty()) return {};
    reads_[id].clear();
    return fmt::format(" = {{{}}}", fmt::join(items, ", "));
  }

  void declare_target(ObjectId id, const Footprint& footprint) {
    const Object& object = inputs_.object(id);
    ir::Spelled element = object.element;
    const auto is_declarable = [&] {
      return subject_.type(element.type).bytes != 0 && !element.spelling.empty();
    };
    if (!is_declarable() && !footprint.views.empty()) {
      element = {footprint.views.front().type,
                 subject_.type(footprint.views.front().type).spelling};
    }
    if (!is_declarable()) element = {subject_.program().byte_type, "unsigned char"};
    const ir::Type& type = subject_.type(element.type);
    const std::uint64_t bytes =
        std::max<std::uint64_t>(1, object.is_sized ? object.bytes : footprint.bytes);
    const std::uint64_t count = (bytes + type.bytes - 1) / type.bytes;
    const bool is_single = count == 1 && type.has_members();
    const Declared& declared =
        declared_[id] = {local_name(object), element.type, is_single ? 0 : count};

    const bool is_static = count * type.bytes > kLargestAutomatic;
    const std::string text = fmt::format(
        "{}{}{}{}{};", is_static ? "static " : "", declaration(element.spelling, declared.name),
        is_single ? "" : fmt::format("[{}]", count),
        footprint.alignment > type.alignment
            ? fmt::format(" __attribute__((aligned({})))", footprint.alignment)
            : "",
        initialiser(id, declared)
            .value_or(is_static && !context_.is_cxx ? "" : empty_initialiser()));
    declarations_.push_back(text);
  }

  Declared declared(ObjectId id) const {
    if (const auto found = declared_.find(id); found != declared_.end()) return found->second;
    const Object& object = inputs_.object(id);
    if (object.kind == Object::Kind::stub_result) {
      return {fmt::format("{}.result[{}]", context_.stubs[object.parent].table, object.call),
              object.element.type};
    }
    if (object.kind == Object::Kind::global)
      return {Stubs::writable_name(subject_.program().globals[object.index]), object.element.type};
    return {object.name, object.element.type};
  }

  // The object of `type` at byte `offset`.
  std::string lvalue(ObjectId id, const ir::Spelled& type, std::uint64_t offset) const {
    const Declared whole = declared(id);
    const std::uint64_t stride = subject_.type(whole.type).bytes;
    if (type.type == whole.type && whole.count == 0 && offset == 0) return whole.name;
    if (type.type == whole.type && whole.count != 0 && offset % stride == 0) {
      return fmt::format("{}[{}]", whole.name, offset / stride);
    }
    return fmt::format("(*({} *){})", type.spelling, byte_address(whole, offset));
  }

  static std::string byte_address(const Declared& whole, std::uint64_t offset) {
    const std::string start = (whole.count == 0 ? "&" : "") + whole.name;
    return offset == 0 ? start : fmt::format("((char *){} + {})", start, offset);
  }

  std::string pointer_literal(const ir::Type& type, Bits address) const {
    if (address == 0) return "NULL";
    const ObjectId id = inputs_.object_at(address);
    const Object& object = inputs_.object(id);
    const bool is_spelled = !type.target.spelling.empty() && type.target.spelling != "void";
    const std::string cast =
        is_spelled ? '(' + declaration(type.target.spelling, "*)") : "(void *)";
    if (object.kind == Object::Kind::callback) return context_.stubs[id].function;
    if (object.kind == Object::Kind::function) return object.name;
    Declared whole = declared(id);
    if (const ir::Type& array = subject_.type(whole.type);
        whole.count == 0 && array.kind == ir::Type::Kind::array && whole.type != type.target.type) {
      whole = {whole.name, array.target.type, 1};
    }
    const auto offset = static_cast<std::uint64_t>(address) - object.base;
    const std::uint64_t stride = inputs_.stride_of(type);
    if (whole.type != type.target.type || offset % stride != 0)
      return cast + byte_address(whole, offset);
    const std::string start = byte_address(whole, 0);
    return offset == 0 ? start : fmt::format("{} + {}", start, offset / stride);
  }

  std::string literal(VariableId id) const {
    const ir::Type& type = inputs_.type_of(inputs_.variable(id));
    return type.kind == ir::Type::Kind::pointer ? pointer_literal(type, value_of(id))
                                                : number_literal(type, value_of(id));
  }

  std::string argument(ObjectId id) {
    const Object& object = inputs_.object(id);
    const ir::Type& type = subject_.type(object.element.type);
    if (!type.is_scalar()) {
      declared_[id] = {local_name(object), object.element.type};
      declarations_.push_back(declaration(object.element.spelling, declared_[id].name) +
                              empty_initialiser() + ';');
      return declared_[id].name;
    }
    std::string value = literal(reads_.extract(id).mapped().front());
    if (type.is_reference) {
      value = value.starts_with('&') && value.find(' ') == std::string::npos ? value.substr(1)
                                                                             : "*(" + value + ')';
      return object.element.spelling.ends_with("&&")
                 ? fmt::format("static_cast<{}>({})", object.element.spelling, value)
                 : value;
    }
    if (type.kind == ir::Type::Kind::pointer || object.element.spelling.empty()) {
      // The cast chooses among overloads.
      const bool needs_type =
          subject_.program().is_cxx && value == "NULL" && !object.element.spelling.empty();
      return needs_type ? fmt::format("({})NULL", object.element.spelling) : value;
    }
    std::string name = local_name(object);
    declarations_.push_back(
        fmt::format("{} = {};", declaration(object.element.spelling, name), value));
    return name;
  }

  void invoke(std::string invocation, const ir::Spelled& type) {
    if (call_.leaves_by_stub) {
      invocation = fmt::format("if (__builtin_setjmp({}) == 0) {}  /* it does not return */",
                               kEscapeBuffer, invocation);
    } else if (!result_.empty() && !context_.is_cxx && subject_.type(type.type).is_scalar()) {
      declarations_.push_back(declaration(type.spelling, result_) + ';');
      invocation.insert(0, result_ + " = ");
    } else if (!result_.empty()) {
      // Only an initialiser can set a reference or a `const` member.
      invocation.insert(0, declaration(type.spelling, result_) + " = ");
    }
    statements_.push_back(std::move(invocation));
  }

  void set_all_inputs() {
    for (const auto& [stub, count] : call_.stub_calls) {
      const std::string& table = context_.stubs[stub].table;
      if (!table.empty()) statements_.push_back(clearing(table));
    }
    bool sets_constant = false;
    for (const auto& [id, variables] : reads_) {
      set_inputs(id, variables);
      const Object& object = inputs_.object(id);
      sets_constant = sets_constant || (object.kind == Object::Kind::global &&
                                        subject_.program().globals[object.index].is_const);
    }
    if (sets_constant) {
      statements_.emplace_back(
          R"(__asm__ __volatile__("" : : : "memory"); /* no read of a constant moves above this */)");
    }
  }

  void set_inputs(ObjectId id, const std::vector<VariableId>& variables) {
    const Object& object = inputs_.object(id);
    const auto zeros = static_cast<std::size_t>(std::count_if(
        variables.begin(), variables.end(), [&](VariableId each) { return value_of(each) == 0; }));
    const bool lists_zeros = zeros <= kMostListedZeros;
    // C++ may give members other values than zero.
    if (!lists_zeros && (object.kind == Object::Kind::global || context_.is_cxx)) {
      statements_.push_back(clearing(declared(id).name));
    }
    for (const VariableId each : variables) {
      if (!lists_zeros && value_of(each) == 0) continue;
      const Variable& variable = inputs_.variable(each);
      const ir::Spelled holder{variable.holder.type, subject_.type(variable.holder.type).spelling};
      std::string target = lvalue(id, holder, variable.holder.offset) + variable.part.path;
      std::string value = literal(each);
      if (variable.part.is_const) {
        target = fmt::format("*({} *)&{}", inputs_.type_of(variable).spelling, target);
      } else if (variable.part.is_bit_field && context_.is_cxx) {
        value = fmt::format("static_cast<decltype({})>({})", target, value);
      }
      statements_.push_back(fmt::format("{} = {};", target, value));
    }
    if (object.kind == Object::Kind::stub_output) {
      const std::string entry =
          fmt::format("{}.output_{}", context_.stubs[object.parent].table, object.index + 1);
      statements_.push_back(
          fmt::format("{}[{}] = {};", entry, object.call, byte_address(declared(id), 0)));
      statements_.push_back(
          fmt::format("{}_size[{}] = {};", entry, object.call, call_.footprints.at(id).bytes));
    }
  }

  const CallContext& context_;
  const Subject& subject_;
  const Inputs& inputs_;
  const Run& call_;
  NamePool names_;
  std::string result_;
  std::map<ObjectId, std::vector<VariableId>> reads_;
  std::map<ObjectId, Declared> declared_;
  std::vector<std::string> declarations_;
  std::vector<std::string> statements_;
};

}  // namespace

CallText write_call(const CallContext& context, const Run& call) {
  return CallWriter(context, call).write();
}

}  // namespace mcdc::generate
