// Which conditions of one evaluation had no say in its result.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "notes/diagram.h"

namespace mcdc {

inline constexpr std::int32_t kUnmasked = -1;
inline constexpr std::int32_t kNotEvaluated = -2;

// For each condition: kUnmasked, kNotEvaluated, or the later condition whose value masked it.
// `values` must be a path of `diagram`. Takes time in proportion to the number of conditions.
std::vector<std::int32_t> maskers(const Diagram& diagram, std::string_view values);

// The condition whose value made the evaluation skip `skipped`.
std::uint32_t short_circuited_by(std::string_view values, std::uint32_t skipped);

// The decision's result, or nothing if `values` is no path of `diagram`.
std::optional<bool> evaluate(const Diagram& diagram, std::string_view values);

}  // namespace mcdc
