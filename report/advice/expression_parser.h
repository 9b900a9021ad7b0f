// Reads a C expression over `int` variables into a tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "notes/term_pool.h"

namespace mcdc::advice {

// Far beyond what anyone writes. They keep the work, and the parser's stack, small.
inline constexpr std::size_t kLongestExpression = 65536;
inline constexpr std::size_t kDeepestNesting = 256;

class SyntaxError : public std::runtime_error {
 public:
  SyntaxError(std::size_t offset, const std::string& message)
      : std::runtime_error(message), offset_(offset) {}
  std::size_t offset() const { return offset_; }  // in bytes

 private:
  std::size_t offset_;
};

struct ExpressionNode {
  enum class Kind : std::uint8_t { operand, parentheses, negation, conjunction, disjunction };

  Kind kind = Kind::operand;
  std::uint32_t term = 0;  // its value
  std::size_t begin = 0;   // in bytes
  std::size_t end = 0;
  std::size_t left = 0;  // indices of earlier nodes; an operand's inside does not matter
  std::size_t right = 0;
};

// The last node is the root. Throws SyntaxError.
std::vector<ExpressionNode> parse_expression(std::string_view text, TermPool& pool);

// The boolean term that is true if `term` is not 0.
std::uint32_t truth_of(std::uint32_t term, TermPool& pool);

}  // namespace mcdc::advice
