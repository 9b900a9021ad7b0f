// How each objective ended, for people and for scripts.
#pragma once

#include <string>

#include "generate/generation.h"

namespace mcdc::generate {

std::string summary_text(const Generation& generation, const std::string& output);
std::string summary_json(const Generation& generation);

}  // namespace mcdc::generate
