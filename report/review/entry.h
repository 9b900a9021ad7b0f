// The text of a justification, ready to paste. The reason is left empty, and an empty reason is
// refused, so nothing is justified until someone has written one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/model.h"

namespace mcdc::review {

// A whole decision, one condition, or one outcome.
struct Subject {
  std::optional<std::size_t> condition;  // index into Decision::conditions
  std::optional<bool> value;
};

// An entry is about all instances of a template, so it names the function without arguments.
inline const std::string& function_of(const Decision& decision) {
  return decision.template_name.empty() ? decision.function : decision.template_name;
}
inline const std::string& function_of(const Unmeasured& entry) { return entry.function; }

// An entry holds half of a fingerprint, as 8 hexadecimal digits.
constexpr std::uint32_t shortened(std::uint64_t fingerprint) {
  return static_cast<std::uint32_t>(fingerprint >> 32);
}
std::string short_fingerprint(std::uint64_t fingerprint);
std::optional<std::uint32_t> parse_fingerprint(std::string_view digits);

// "decision", "condition 2", "condition 2 when true" or "unmeasured part".
std::string subject_of(const Justification& entry);

// What is wrong with a stale or covered entry, as a sentence.
std::string complaint(const Justification& entry);

// Several lines, each ending in a newline.
std::string toml_entry(const Decision& decision, Subject subject, Justification::Kind kind);
std::string toml_entry(const Unmeasured& unmeasured, Justification::Kind kind);

// One line without its newline, for the line above the decision.
std::string comment_entry(const Decision& decision, Subject subject, Justification::Kind kind);
std::string comment_entry(const Unmeasured& unmeasured, Justification::Kind kind);

}  // namespace mcdc::review
