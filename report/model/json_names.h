// What the writer and the reader of saved reports must agree on.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "notes/notes.h"

namespace mcdc {

inline constexpr std::uint32_t kJsonFormatVersion = 1;

inline constexpr std::array<std::string_view, 5> kUnmeasuredKindNames{
    "not-compiled", "folded", "joined", "limit", "unmatched"};
static_assert(kUnmeasuredKindNames.size() ==
              static_cast<std::size_t>(notes::Unmeasured::kLastKind) + 1);

}  // namespace mcdc
