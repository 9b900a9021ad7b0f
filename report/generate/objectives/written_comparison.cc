#include "generate/objectives/written_comparison.h"

#include <cctype>
#include <cstdlib>
#include <vector>

namespace mcdc::generate {
namespace {

// Spaces take the place of what stands in quotes or brackets.
std::string without_nested(const std::string& text) {
  std::string top(text.size(), ' ');
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      for (++at; at < text.size() && text[at] != letter; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (letter == '(' || letter == '[' || letter == '{') {
      ++depth;
    } else if (letter == ')' || letter == ']' || letter == '}') {
      --depth;
    } else if (depth == 0) {
      top[at] = letter;
    }
  }
  return top;
}

// Likewise for template arguments, shifts and arrows. Each `<` and `>` that is left compares.
std::string without_other_angles(std::string text) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string two = text.substr(at, 2);
    if (two == "->" || two == "<<" || (two == ">>" && open.size() < 2)) {
      text.replace(at, 2, "  ");
    } else if (two.ends_with('=')) {
      open.clear();
    } else if (text[at] == '<') {
      open.push_back(at);
    } else if (text[at] == '>' && !open.empty()) {
      const std::size_t size = at + 1 - open.back();
      text.replace(open.back(), size, size, ' ');
      open.pop_back();
    }
  }
  return text;
}

std::optional<SignedBits> integer_in(const std::string& text) {
  char* end = nullptr;
  const long long value = std::strtoll(text.c_str(), &end, 0);
  const bool is_whole = std::string_view(end).find_first_not_of("uUlL ") == std::string_view::npos;
  return end != text.c_str() && is_whole ? std::optional<SignedBits>(value) : std::nullopt;
}

// No word starts with a small letter, unless `sizeof` comes first.
bool looks_constant(const std::string& text) {
  bool is_in_word = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto letter = static_cast<unsigned char>(text[at]);
    if (!is_in_word && std::islower(letter) != 0) return text.substr(at).starts_with("sizeof");
    is_in_word = std::isalnum(letter) != 0 || (is_in_word && letter == '_');
  }
  return true;
}

}  // namespace

std::optional<SignedBits> WrittenComparison::literal() const {
  return integer_in(right) ? integer_in(right) : integer_in(left);
}

std::string WrittenComparison::varying_text() const {
  if (looks_constant(left) == looks_constant(right)) return left + right;
  return looks_constant(left) ? right : left;
}

std::optional<WrittenComparison> split_comparison(const std::string& text) {
  const std::string top = without_other_angles(without_nested(text));
  std::optional<WrittenComparison> found;
  for (std::size_t at = 0; at < top.size(); ++at) {
    const std::string two = top.substr(at, 2);
    if (two == "==" || two == "!=" || top[at] == '<' || top[at] == '>') {
      const std::size_t size = two.ends_with('=') ? 2 : 1;
      const WrittenComparison here{text.substr(0, at), text.substr(at, size),
                                   text.substr(at + size)};
      if (!found || here.is_equality() || !found->is_equality()) found = here;
      at += size - 1;
    } else if (std::string_view("?=|^&,").find(top[at]) != std::string_view::npos) {
      return {};
    }
  }
  return found;
}

}  // namespace mcdc::generate
