// The text of a justification, ready to paste. The reason is left empty, and an empty reason is
// refused, so nothing is justified until someone has written one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "model/model.h"

namespace mcdc::review {

// A whole decision, one condition, or one outcome.
struct Subject {
  std::optional<std::size_t> condition;  // index into Decision::conditions
  std::optional<bool> value;
};

std::string short_fingerprint(std::uint64_t fingerprint);

// Several lines, each ending in a newline.
std::string toml_entry(const Decision& decision, Subject subject, Justification::Kind kind);
std::string toml_entry(const Unmeasured& unmeasured, Justification::Kind kind);

// One line without its newline, for the line above the decision.
std::string comment_entry(const Decision& decision, Subject subject, Justification::Kind kind);
std::string comment_entry(const Unmeasured& unmeasured, Justification::Kind kind);

}  // namespace mcdc::review
