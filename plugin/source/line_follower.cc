#include "source/line_follower.h"

#include <algorithm>
#include <charconv>
#include <vector>

namespace mcdc::source {
namespace {

// How `#line 7` or `# 7` shifts the lines after it. If a macro gives the number, the next line is
// taken to be `wanted`.
std::optional<std::int64_t> shift_of(const SourceText& text, std::uint32_t hash,
                                     std::uint32_t wanted) {
  const std::vector<Lexeme>& lexemes = text.lexemes();
  const std::uint32_t end = text.line_end(hash);
  const bool named = hash + 1 < end && text.text(lexemes[hash + 1]) == "line";
  const std::uint32_t number = hash + (named ? 2 : 1);
  if (number >= end || end == lexemes.size()) return {};
  if (lexemes[number].symbol != Symbol::number) {
    return named ? std::optional(std::int64_t{wanted} - lexemes[end].line) : std::nullopt;
  }
  const std::string_view digits = text.text(lexemes[number]);
  std::int64_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return std::min<std::int64_t>(value, UINT32_MAX) - (lexemes[end - 1].line + 1);
}

}  // namespace

std::optional<std::uint32_t> LineFollower::advance_to(std::uint32_t line, bool renumbered) {
  const std::vector<Lexeme>& lexemes = text_->lexemes();
  // Any directive passed may be under `#if 0`, so each stays a possibility.
  std::vector<std::int64_t> passed;
  for (std::uint32_t at = next_; at < lexemes.size(); at = text_->line_end(at)) {
    if (lexemes[at].symbol == Symbol::hash) {
      if (const auto directive = shift_of(*text_, at, line)) {
        if (renumbered) passed.push_back(*directive);
        continue;
      }
    }
    const std::int64_t shift = std::int64_t{line} - lexemes[at].line;
    if (shift == shift_ || std::ranges::count(passed, shift) > 0) {
      shift_ = shift;
      next_ = text_->line_end(at);
      return at;
    }
    if (!renumbered && shift < shift_) break;
  }
  return {};
}

const Lexeme* counterpart(const SourceText& preprocessed, std::span<const Lexeme> line,
                          std::size_t index, const SourceText& original, std::uint32_t number) {
  const auto first = std::partition_point(original.lexemes().begin(), original.lexemes().end(),
                                          [&](const Lexeme& each) { return each.line < number; });
  const std::span<const Lexeme> written(
      first, std::partition_point(first, original.lexemes().end(),
                                  [&](const Lexeme& each) { return each.line == number; }));
  if (written.empty()) return nullptr;
  const auto same = [&](const Lexeme& made, const Lexeme& own) {
    return preprocessed.text(made) == original.text(own);
  };
  const auto prefix = static_cast<std::size_t>(
      std::mismatch(line.begin(), line.end(), written.begin(), written.end(), same).first -
      line.begin());
  if (index < prefix) return &written[index];
  const auto suffix = static_cast<std::size_t>(
      std::mismatch(line.rbegin(), line.rend(), written.rbegin(), written.rend(), same).first -
      line.rbegin());
  // Both rules only move right as `index` grows, so that no range ends before it begins.
  const std::size_t from_end = line.size() - index;
  const std::size_t first_unlike = std::min(prefix, written.size() - 1);
  return &written[from_end <= suffix ? std::max(first_unlike, written.size() - from_end)
                                     : first_unlike];
}

}  // namespace mcdc::source
