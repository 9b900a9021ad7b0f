#include "generate/state/restrictions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "generate/state/cells.h"
#include "model/error.h"

namespace mcdc::generate {
namespace {

struct NamedInput {
  std::string pattern;
  std::uint32_t type = 0;
};

// That of the character ' ' stays.
std::string without_spaces(const std::string& text) {
  std::string kept;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != ' ' || (at != 0 && text.substr(at - 1, 3) == "' '")) kept += text[at];
  }
  return kept;
}

// Reads one NAME=VALUE argument.
class RestrictionParser {
 public:
  RestrictionParser(const Subject& subject, const char* option, const std::string& argument)
      : subject_(subject),
        context_(fmt::format("{} {}", option, argument)),
        rest_(without_spaces(argument)) {
    const std::size_t equals = rest_.find('=');
    if (equals == std::string::npos) fail("expected NAME=VALUE");
    value_ = rest_.substr(equals + 1);
    rest_.resize(equals);
    const bool dereferences = take("*");
    read_root();
    while (!rest_.empty()) read_step();
    if (dereferences) enter_element("0");
  }

  const std::string& pattern() const { return input_.pattern; }

  Interval interval() const {
    if (!type().is_scalar()) fail("name one member or element of it");
    if (type().kind == ir::Type::Kind::pointer) {
      if (value_ == "NULL" || value_ == "nullptr" || value_ == "0") return {0, 0};
      if (value_ != "nonnull") fail("a pointer is NULL or nonnull");
      return {1, 1};
    }
    const std::size_t dots = value_.find("..");
    const std::string low = value_.substr(0, dots);
    const std::string high = dots == std::string::npos ? low : value_.substr(dots + 2);
    if (type().kind == ir::Type::Kind::floating) {
      if (floating(low) > floating(high)) fail("the range is empty");
      return {floating_bits(floating(low), type().bits),
              floating_bits(floating(high), type().bits)};
    }
    if (integer(low) > integer(high)) fail("the range is empty");
    const Bits mask = all_ones(type().bits);
    return {static_cast<Bits>(integer(low)) & mask, static_cast<Bits>(integer(high)) & mask};
  }

  std::uint64_t count() const {
    if (type().kind != ir::Type::Kind::pointer) fail("that is no pointer");
    const std::uint64_t most =
        kMostCells / std::max<std::uint64_t>(1, subject_.type(type().target.type).bytes);
    const SignedBits count = number(value_);
    if (count < 1 || count > most) fail(fmt::format("expected 1 to {} elements", most));
    return static_cast<std::uint64_t>(count);
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw Error(ExitStatus::usage, fmt::format("{}: {}", context_, problem));
  }

  const ir::Type& type() const { return subject_.type(input_.type); }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.erase(0, text.size());
    return true;
  }

  std::string take_name() {
    std::string name = rest_.substr(0, rest_.find_first_of("[].-("));
    rest_.erase(0, name.size());
    return name;
  }

  void read_root() {
    const std::string name = take_name();
    const ir::Function& tested = subject_.function(subject_.entry());
    if (take("()")) {
      for (const ir::Function& function : subject_.program().functions) {
        input_ = {name + "()", subject_.type(function.type).target.type};
        if (function.name == name && function.blocks.empty()) return;
      }
      fail(fmt::format("the source calls no external function `{}`", name));
    }
    for (const ir::Parameter& parameter : tested.parameters) {
      input_ = {name, parameter.declared.type};
      if (parameter.name != name) continue;
      if (type().is_reference) enter_element("0");
      return;
    }
    for (const ir::Global& global : subject_.program().globals) {
      input_ = {name, global.type};
      if (global.name == name && global.is_input()) return;
    }
    fail(fmt::format("`{}` is no parameter of `{}`, and no global that a test can set", name,
                     tested.name));
  }

  void read_step() {
    if (take("[")) {
      const std::string index = take_name();
      if (!take("]")) fail("expected `]`");
      enter_element(index.empty() ? "" : std::to_string(static_cast<long>(number(index))));
      return;
    }
    if (take("->")) {
      enter_element("0");
    } else if (!take(".")) {
      fail(fmt::format("unexpected `{}`", rest_));
    }
    const std::string name = take_name();
    const std::optional<std::uint32_t> member = member_type(type(), name);
    if (!member) fail(fmt::format("there is no member `{}`", name));
    input_ = {input_.pattern + '.' + name, *member};
  }

  std::optional<std::uint32_t> member_type(const ir::Type& whole, const std::string& name) const {
    for (const ir::Field& field : whole.members) {
      if (field.name.empty()) {
        if (const auto inner = member_type(subject_.type(field.type), name)) return inner;
      } else if (field.name == name) {
        return field.type;
      }
    }
    return {};
  }

  void enter_element(const std::string& index) {
    if (type().kind != ir::Type::Kind::pointer && type().kind != ir::Type::Kind::array) {
      fail("only a pointer or an array has elements");
    }
    if (!index.empty() && type().count != 0 && number(index) >= type().count) {
      fail(fmt::format("the array has {} elements", type().count));
    }
    input_ = {input_.pattern + '[' + index + ']', type().target.type};
  }

  SignedBits number(const std::string& text) const {
    if (text.size() == 3 && text.front() == '\'' && text.back() == '\'') return text[1];
    const bool is_negative = text.starts_with('-');
    char* end = nullptr;
    errno = 0;
    const char* digits = text.c_str() + (is_negative ? 1 : 0);
    const SignedBits magnitude = std::strtoull(digits, &end, 0);
    if (end == digits || *digits == '-' || *end != '\0' || errno != 0)
      fail(fmt::format("`{}` is no integer", text));
    return is_negative ? -magnitude : magnitude;
  }

  SignedBits integer(const std::string& text) const {
    for (const ir::Enumerator& enumerator : type().enumerators) {
      if (enumerator.name == text || enumerator.name.ends_with("::" + text))
        return enumerator.value;
    }
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    const SignedBits value = number(text);
    const Bits kept = static_cast<Bits>(value) & all_ones(type().bits);
    if (value != as_number(kept, type().bits, type().is_signed)) {
      fail(fmt::format("its type cannot hold {}", text));
    }
    return value;
  }

  double floating(const std::string& text) const {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || std::isnan(value)) {
      fail(fmt::format("`{}` is no number", text));
    }
    return value;
  }

  const Subject& subject_;
  std::string context_;
  std::string rest_;
  std::string value_;
  NamedInput input_;
};

bool matches_input(std::string_view pattern, std::string_view input) {
  for (std::size_t any = pattern.find("[]"); any != std::string_view::npos;
       any = pattern.find("[]")) {
    if (!input.starts_with(pattern.substr(0, any + 1))) return false;
    input.remove_prefix(input.find(']', any));
    pattern.remove_prefix(any + 1);
  }
  return pattern == input;
}

// The last one given wins.
template <class Item>
std::optional<Item> last_match(const std::vector<Restriction<Item>>& entries,
                               const std::string& input) {
  std::optional<Item> found;
  for (const auto& [pattern, item] : entries) {
    if (matches_input(pattern, input)) found = item;
  }
  return found;
}

}  // namespace

Restrictions::Restrictions(const Subject& subject, const std::vector<std::string>& values,
                           const std::vector<std::string>& sizes) {
  for (const std::string& argument : values) {
    const RestrictionParser parser(subject, "--input", argument);
    intervals_.push_back({parser.pattern(), parser.interval()});
  }
  for (const std::string& argument : sizes) {
    const RestrictionParser parser(subject, "--size", argument);
    counts_.push_back({parser.pattern(), parser.count()});
  }
}

std::optional<Interval> Restrictions::interval_of(const std::string& input) const {
  return last_match(intervals_, input);
}

std::optional<std::uint64_t> Restrictions::count_of(const std::string& pointer) const {
  return last_match(counts_, pointer);
}

}  // namespace mcdc::generate
