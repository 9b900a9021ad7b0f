// Reads justifications from comments and from TOML. A malformed one is an Error that names its
// line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "review/outline.h"

namespace mcdc::review {

inline constexpr std::string_view kCommentKeyword = "MCDC_JUSTIFY";

std::vector<Justification> parse_comments(const SourceFile& file, const Outline& outline);

// `text` is UTF-8.
std::vector<Justification> parse_toml(const std::string& origin, std::string_view text);

}  // namespace mcdc::review
