// Commands as a person would type them.
#pragma once

#include <string>
#include <vector>

namespace mcdc {

// Joined by spaces. A word that a shell would read otherwise is quoted.
std::string shell_words(const std::vector<std::string>& words);

}  // namespace mcdc
