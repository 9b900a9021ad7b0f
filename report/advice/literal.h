// Conditions with values, and sets of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mcdc::advice {

// A condition with a value. It is also an edge of the diagram.
struct Literal {
  std::uint32_t condition = 0;
  bool value = false;

  static Literal at(std::size_t index) {
    return {static_cast<std::uint32_t>(index / 2), index % 2 == 1};
  }
  std::size_t index() const { return 2 * std::size_t{condition} + (value ? 1 : 0); }
  Literal opposite() const { return {condition, !value}; }
  auto operator<=>(const Literal&) const = default;
};

// A vector is the set of its edges. So is a demand on one: the edges that it may take.
// The first 32 conditions need no allocation. Sets that meet must be made for the same number.
class LiteralSet {
 public:
  LiteralSet() = default;
  explicit LiteralSet(std::size_t conditions)
      : rest_(conditions <= 32 ? 0 : (conditions - 1) / 32) {}

  static LiteralSet all(std::size_t conditions) {
    LiteralSet set(conditions);
    for (std::size_t at = 0; 32 * at < conditions; ++at) {
      set.word(at) =
          ~std::uint64_t{0} >> 2 * (32 - std::min<std::size_t>(32, conditions - 32 * at));
    }
    return set;
  }
  static LiteralSet of(std::string_view values) {
    LiteralSet set(values.size());
    for (std::uint32_t condition = 0; condition < values.size(); ++condition) {
      if (values[condition] != '-') set.add({condition, values[condition] == 'T'});
    }
    return set;
  }
  std::string values(std::size_t conditions) const {
    std::string letters(conditions, '-');
    for (const Literal literal : *this) letters[literal.condition] = literal.value ? 'T' : 'F';
    return letters;
  }

  bool has(Literal literal) const { return (word(literal.condition / 32) & bit(literal)) != 0; }
  bool has_either(std::uint32_t condition) const {
    return (word(condition / 32) & 3 * bit({condition, false})) != 0;
  }
  void add(Literal literal) { word(literal.condition / 32) |= bit(literal); }
  void remove(Literal literal) { word(literal.condition / 32) &= ~bit(literal); }
  void add_both(std::uint32_t condition) { word(condition / 32) |= 3 * bit({condition, false}); }
  void remove_both(std::uint32_t condition) {
    word(condition / 32) &= ~(3 * bit({condition, false}));
  }

  bool empty() const { return !intersects(*this); }
  std::size_t size() const {
    auto count = static_cast<std::size_t>(std::popcount(first_));
    for (const std::uint64_t bits : rest_) count += static_cast<std::size_t>(std::popcount(bits));
    return count;
  }
  bool within(const LiteralSet& other) const {
    if ((first_ & ~other.first_) != 0) return false;
    for (std::size_t at = 0; at < rest_.size(); ++at) {
      if ((rest_[at] & ~other.rest_[at]) != 0) return false;
    }
    return true;
  }
  // Quicker for comparing one path with many sets, as its end is the likeliest part to differ.
  bool within(const LiteralSet& other, std::size_t last_word) const {
    for (std::size_t at = last_word; at > 0; --at) {
      if ((word(at) & ~other.word(at)) != 0) return false;
    }
    return (first_ & ~other.first_) == 0;
  }
  std::size_t last_word() const {
    std::size_t at = rest_.size();
    while (at > 0 && word(at) == 0) --at;
    return at;
  }
  bool intersects(const LiteralSet& other) const {
    if ((first_ & other.first_) != 0) return true;
    for (std::size_t at = 0; at < rest_.size(); ++at) {
      if ((rest_[at] & other.rest_[at]) != 0) return true;
    }
    return false;
  }

  LiteralSet& operator&=(const LiteralSet& other) {
    first_ &= other.first_;
    for (std::size_t at = 0; at < rest_.size(); ++at) rest_[at] &= other.rest_[at];
    return *this;
  }
  LiteralSet& operator|=(const LiteralSet& other) {
    first_ |= other.first_;
    for (std::size_t at = 0; at < rest_.size(); ++at) rest_[at] |= other.rest_[at];
    return *this;
  }
  LiteralSet& operator-=(const LiteralSet& other) {
    first_ &= ~other.first_;
    for (std::size_t at = 0; at < rest_.size(); ++at) rest_[at] &= ~other.rest_[at];
    return *this;
  }
  friend LiteralSet operator&(LiteralSet left, const LiteralSet& right) {
    left &= right;
    return left;
  }
  friend LiteralSet operator-(LiteralSet left, const LiteralSet& right) {
    left -= right;
    return left;
  }
  bool operator==(const LiteralSet&) const = default;

  // In source order. It sees changes to the set that lie ahead of it.
  class Iterator {
   public:
    Iterator(const LiteralSet& set, std::size_t from) : set_(&set), index_(set.next(from)) {}
    Literal operator*() const { return Literal::at(index_); }
    void operator++() { index_ = set_->next(index_ + 1); }
    bool operator==(std::nullopt_t /*end*/) const { return index_ == kEnd; }

   private:
    const LiteralSet* set_;
    std::size_t index_;
  };
  Iterator begin() const { return {*this, 0}; }
  static std::nullopt_t end() { return std::nullopt; }
  Literal front() const { return *begin(); }
  Literal first_not_in(const LiteralSet& other) const {
    std::size_t at = 0;
    while ((word(at) & ~other.word(at)) == 0) ++at;
    return Literal::at(64 * at +
                       static_cast<std::size_t>(std::countr_zero(word(at) & ~other.word(at))));
  }

  std::vector<Literal> list() const {
    std::vector<Literal> literals;
    literals.reserve(size());
    for (const Literal literal : *this) literals.push_back(literal);
    return literals;
  }

 private:
  static constexpr std::size_t kEnd = ~std::size_t{0};

  static std::uint64_t bit(Literal literal) { return std::uint64_t{1} << literal.index() % 64; }
  std::uint64_t word(std::size_t at) const { return at == 0 ? first_ : rest_[at - 1]; }
  std::uint64_t& word(std::size_t at) { return at == 0 ? first_ : rest_[at - 1]; }
  std::size_t next(std::size_t from) const {
    for (; from / 64 <= rest_.size(); from = (from / 64 + 1) * 64) {
      const std::uint64_t ahead = word(from / 64) >> from % 64;
      if (ahead != 0) return from + static_cast<std::size_t>(std::countr_zero(ahead));
    }
    return kEnd;
  }

  std::uint64_t first_ = 0;
  std::vector<std::uint64_t> rest_;
};

}  // namespace mcdc::advice
