#include "generate/test_file/names.h"

#include <fmt/core.h>

#include <cctype>
#include <utility>

namespace mcdc::generate {

std::string identifier_from(std::string_view text) {
  std::string name;
  bool has_gap = false;
  for (const char letter : text) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '_') {
      has_gap = !name.empty();
      continue;
    }
    if (std::exchange(has_gap, false)) name += '_';
    name += letter;
  }
  const bool is_valid =
      !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) == 0;
  return is_valid ? name : "input" + name;
}

NamePool::NamePool(const ir::Program& program) : taken_{"main"} {
  for (const ir::Function& function : program.functions) taken_.insert(function.name);
  for (const ir::Global& global : program.globals) {
    if (!global.is_hidden) taken_.insert(global.name);
  }
  for (const ir::Type& type : program.types) {
    taken_.insert(type.spelling);
    taken_.insert(type.target.spelling);
    for (const ir::Enumerator& enumerator : type.enumerators) taken_.insert(enumerator.name);
  }
}

std::string NamePool::take(const std::string& wish) {
  std::string name = wish;
  for (int number = 2; !taken_.insert(name).second; ++number)
    name = fmt::format("{}_{}", wish, number);
  return name;
}

}  // namespace mcdc::generate
