#include "generate/test_file/literals.h"

#include <fmt/core.h>

#include <cmath>

#include "support/words.h"

namespace mcdc::generate {
namespace {

std::string floating_literal(unsigned width, Bits bits) {
  const double number = as_floating(bits, width);
  const char* suffix = width == 32 ? "f" : "";
  const char* sign = (bits & sign_bit(width)) != 0 ? "-" : "";
  if (std::isinf(number)) return fmt::format("{}__builtin_inf{}()", sign, suffix);
  if (std::isnan(number)) {
    const unsigned payload_bits = width == 32 ? 22 : 51;
    const auto payload = static_cast<std::uint64_t>(bits & all_ones(payload_bits));
    return fmt::format("{}__builtin_nan{}{}(\"{}\")", sign,
                       (bits >> payload_bits & 1) != 0 ? "" : "s", suffix,
                       payload == 0 ? "" : fmt::format("{:#x}", payload));
  }
  std::string text =
      width == 32 ? fmt::format("{}", static_cast<float>(number)) : fmt::format("{}", number);
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return text + suffix;
}

std::string integer_literal(const ir::Type& type, Bits bits) {
  const SignedBits number = as_number(bits, type.bits, type.is_signed);
  if (type.bits > 64 &&
      (number < -INT64_MAX || number > INT64_MAX || (!type.is_signed && number < 0))) {
    return fmt::format("((__uint128_t){:#x} << 64 | {:#x})", static_cast<std::uint64_t>(bits >> 64),
                       static_cast<std::uint64_t>(bits));
  }
  if (number == INT64_MIN) return fmt::format("({} - 1)", -INT64_MAX);
  if (number > INT16_MAX && !type.is_signed) {
    const auto large = static_cast<std::uint64_t>(number);
    return large % 10 == 0 || large < 1'000'000 ? fmt::format("{}u", large)
                                                : fmt::format("{:#x}u", large);
  }
  if (type.spelling == "char" && number >= ' ' && number <= '~') {
    const auto letter = static_cast<char>(number);
    return fmt::format("'{}{}'", letter == '\'' || letter == '\\' ? "\\" : "", letter);
  }
  return std::to_string(static_cast<std::int64_t>(number));
}

}  // namespace

std::string number_literal(const ir::Type& type, Bits bits) {
  if (type.kind == ir::Type::Kind::floating) return floating_literal(type.bits, bits);
  if (type.spelling == "bool") return bits != 0 ? "true" : "false";
  for (const ir::Enumerator& enumerator : type.enumerators) {
    if ((static_cast<Bits>(enumerator.value) & all_ones(type.bits)) == bits) return enumerator.name;
  }
  const bool is_enum = (!type.enumerators.empty() || type.enum_bits != 0) && !type.spelling.empty();
  return (is_enum ? '(' + type.spelling + ')' : "") + integer_literal(type, bits);
}

std::string comment_text(std::string_view text) {
  std::string safe;
  for (const char letter : one_line(text)) {
    const char last = safe.empty() ? ' ' : safe.back();
    const bool would_join = (last == '*' && letter == '/') || (last == '/' && letter == '*') ||
                            (last == '?' && letter == '?');
    if (would_join) safe += ' ';
    safe += letter;
  }
  return safe;
}

std::string declaration(const std::string& type, const std::string& name) {
  return type + (type.ends_with('*') || type.ends_with('&') ? "" : " ") + name;
}

}  // namespace mcdc::generate
