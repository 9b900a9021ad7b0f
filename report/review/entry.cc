#include "review/entry.h"

#include <fmt/core.h>

#include <charconv>

namespace mcdc::review {
namespace {

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += code < 0x20 || code == 0x7f ? fmt::format("\\u{:04X}", code) : std::string{character};
  }
  return quoted + '"';
}

std::string_view name_of(Justification::Kind kind) {
  return Justification::kKindNames.at(static_cast<std::size_t>(kind));
}

std::string toml_entry(const auto& written, std::string_view subject, Justification::Kind kind) {
  std::string entry = fmt::format(
      "[[justification]]\nfile = {}\nfunction = {}\ndecision = {}\nfingerprint = \"{}\"\n",
      toml_string(written.file), toml_string(function_of(written)), toml_string(written.text),
      short_fingerprint(written.fingerprint));
  if (written.review.occurrences > 1) {
    entry += fmt::format("occurrence = \"{} of {}\"\n", written.review.occurrence,
                         written.review.occurrences);
  }
  return entry + fmt::format("{}kind = \"{}\"\nreason = \"\"\n", subject, name_of(kind));
}

std::string comment_entry(std::uint64_t fingerprint, std::string_view subject,
                          Justification::Kind kind) {
  return fmt::format("/* MCDC_JUSTIFY({}{}) {}: */", short_fingerprint(fingerprint), subject,
                     name_of(kind));
}

}  // namespace

std::string short_fingerprint(std::uint64_t fingerprint) {
  return fmt::format("{:08x}", shortened(fingerprint));
}

std::optional<std::uint32_t> parse_fingerprint(std::string_view digits) {
  std::uint32_t value = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() != 8 || std::from_chars(digits.data(), end, value, 16).ptr != end) return {};
  return value;
}

std::string subject_of(const Justification& entry) {
  if (!entry.operand) return entry.unmeasured_only ? "unmeasured part" : "decision";
  const std::string condition = fmt::format("condition {}", *entry.operand + 1);
  return entry.value ? fmt::format("{} when {}", condition, *entry.value) : condition;
}

std::string complaint(const Justification& entry) {
  const bool stale = entry.state == Justification::State::stale;
  return fmt::format("this justification is {}: {}",
                     stale ? "stale and counts for nothing" : "not needed", entry.remark);
}

std::string toml_entry(const Decision& decision, Subject subject, Justification::Kind kind) {
  std::string lines;
  if (subject.condition) {
    const Condition& condition = decision.conditions.at(*subject.condition);
    lines =
        fmt::format("condition = {}  # {}\n", condition.operand + 1, toml_string(condition.text));
    if (subject.value) lines += fmt::format("value = {}\n", *subject.value);
  }
  return toml_entry(decision, std::string_view(lines), kind);
}

std::string toml_entry(const Unmeasured& unmeasured, Justification::Kind kind) {
  const std::string_view marked = unmeasured.whole ? "" : "unmeasured = true\n";
  return toml_entry(unmeasured, marked, kind);
}

std::string comment_entry(const Decision& decision, Subject subject, Justification::Kind kind) {
  std::string words;
  if (subject.condition) {
    words = fmt::format(", condition {}", decision.conditions.at(*subject.condition).operand + 1);
    if (subject.value) words += fmt::format(", {}", *subject.value);
  }
  return comment_entry(decision.fingerprint, words, kind);
}

std::string comment_entry(const Unmeasured& unmeasured, Justification::Kind kind) {
  return comment_entry(unmeasured.fingerprint, unmeasured.whole ? "" : ", unmeasured", kind);
}

}  // namespace mcdc::review
