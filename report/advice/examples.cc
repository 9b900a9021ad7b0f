#include "advice/examples.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace mcdc::advice {
namespace {

// Nobody reads more values than this, and finding them takes time in the square of their number.
constexpr std::size_t kMostConditionsForExamples = 256;

std::string spell_real(double real, const ValueType& type) {
  if (std::isnan(real)) return "NAN";
  if (std::isinf(real)) return real < 0 ? "-INFINITY" : "INFINITY";
  std::string text =
      type == kSingleType ? fmt::format("{}", static_cast<float>(real)) : fmt::format("{}", real);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return type == kSingleType ? text + 'f' : text;
}

// The variable that a term is, perhaps converted.
std::uint32_t unconverted(const Circuit& circuit, std::uint32_t index) {
  while (circuit.term(index).op == Term::Op::convert) index = circuit.term(index).left;
  return index;
}

// The enumerator with this value that the variable is compared with.
const std::string* enumerator_for(const Circuit& circuit, std::uint32_t variable, Bits value) {
  for (const Term& term : circuit.terms()) {
    if (!term.is_comparison()) continue;
    const bool on_left = unconverted(circuit, term.left) == variable;
    if (!on_left && unconverted(circuit, term.right) != variable) continue;
    const Term& other = circuit.term(on_left ? term.right : term.left);
    if (other.op == Term::Op::constant && !other.name.empty() &&
        extended(other.constant, other.type) == value) {
      return &other.name;
    }
  }
  return nullptr;
}

std::string spell_value(const Circuit& circuit, const Read& read, Bits bits) {
  const ValueType& type = circuit.term(read.variable).type;
  if (type.is_floating()) return spell_real(as_real(bits), type);
  if (type == kBooleanType) return bits != 0 ? "true" : "false";
  if (type.kind == ValueType::Kind::pointer) return bits != 0 ? kNotNull : "NULL";
  const Bits value = extended(bits, type);
  if (const std::string* name = enumerator_for(circuit, read.variable, value)) return *name;
  if (type.is_signed() && static_cast<std::int64_t>(value) < 0) {
    return fmt::format("{}", static_cast<std::int64_t>(value));
  }
  const bool masked = read.bits != all_bits(type);
  return masked && value > 9 ? fmt::format("{:#x}", value) : fmt::format("{}", value);
}

// An address is no example, so a pointer may only be compared with null.
bool can_be_stated(const Circuit& circuit, std::uint32_t condition) {
  for (const Read& read : circuit.reads(condition)) {
    const Term& variable = circuit.term(read.variable);
    if (!circuit.variable_named(variable.name)) return false;
    if (variable.type.kind != ValueType::Kind::pointer) continue;
    const Term& test = circuit.term(circuit.core(condition).term);
    if (test.op != Term::Op::equal && test.op != Term::Op::not_equal) return false;
    const bool on_left = unconverted(circuit, test.left) == read.variable;
    const Term& other = circuit.term(on_left ? test.right : test.left);
    if (unconverted(circuit, on_left ? test.left : test.right) != read.variable ||
        other.op != Term::Op::constant || other.constant != 0) {
      return false;
    }
  }
  return true;
}

std::vector<ExampleValue> example_in(const Form& form, const LiteralSet& path) {
  const Circuit& circuit = form.circuit();
  Assignment values(circuit.terms().size());
  LiteralSet unstated(circuit.size());
  for (std::size_t group = 0; group < form.group_count(); ++group) {
    const LiteralSet part = path & form.members(group);
    if (part.empty()) continue;
    bool stated = true;
    for (const Literal literal : part) stated = stated && can_be_stated(circuit, literal.condition);
    const std::optional<Assignment> inputs = stated ? form.inputs(part, group) : std::nullopt;
    if (!inputs) {
      unstated |= part;
      continue;
    }
    for (const Read& read : circuit.reads(part)) {
      values[read.variable] |= (*inputs)[read.variable] & read.bits;
    }
  }
  // Groups can share a variable, each with bits of its own. Its value must suit them all.
  const std::vector<Read> unknown = circuit.reads(unstated);
  std::vector<ExampleValue> example;
  for (const Read& read : circuit.reads(path - unstated)) {
    if (std::any_of(unknown.begin(), unknown.end(),
                    [&](const Read& other) { return other.variable == read.variable; })) {
      continue;
    }
    example.push_back(
        {circuit.term(read.variable).name, spell_value(circuit, read, values[read.variable])});
  }
  return example;
}

// `t[i]` as `t[0]`, if the example says `i = 0`.
std::string with_known_indices(std::string name, const std::vector<ExampleValue>& example) {
  for (const ExampleValue& index : example) {
    const std::string subscript = '[' + index.name + ']';
    for (std::size_t at = 0; (at = name.find(subscript, at)) != std::string::npos; ++at) {
      name.replace(at + 1, index.name.size(), index.value);
    }
  }
  return name;
}

bool contradicts_itself(const std::vector<ExampleValue>& example) {
  std::map<std::string, std::string_view> elements;
  return std::any_of(example.begin(), example.end(), [&](const ExampleValue& own) {
    return own.name.find('[') != std::string::npos &&
           elements.try_emplace(with_known_indices(own.name, example), own.value).first->second !=
               own.value;
  });
}

}  // namespace

void drop_contradictory_examples(Advice& advice) {
  for (Suggestion& suggestion : advice.suggested) {
    if (contradicts_itself(suggestion.example)) suggestion.example.clear();
  }
}

std::vector<ExampleValue> example_for(const LiteralSet& path, Feasibility& feasibility) {
  std::optional<std::vector<ExampleValue>> common;
  for (Form& form : feasibility.forms()) {
    if (form.circuit().size() > kMostConditionsForExamples || form.conflict(path)) continue;
    std::vector<ExampleValue> own = example_in(form, path);
    if (common && *common != own) return {};
    common = std::move(own);
  }
  return common ? std::move(*common) : std::vector<ExampleValue>();
}

}  // namespace mcdc::advice
