// Builds typed tests so that equal computations are one term.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "notes/typed_tests.h"

namespace mcdc {

class TermPool {
 public:
  using Op = Term::Op;

  const std::vector<Term>& terms() const { return terms_; }
  const Term& operator[](std::uint32_t index) const { return terms_[index]; }

  // Unrelated to every other term.
  std::uint32_t value(const ValueType& type, std::string name) {
    terms_.push_back({Op::value, type, 0, 0, 0, std::move(name)});
    return static_cast<std::uint32_t>(terms_.size() - 1);
  }

  std::uint32_t constant(const ValueType& type, std::uint64_t bits, std::string name = {}) {
    return intern({Op::constant, type, 0, 0, bits, std::move(name)});
  }

  std::uint32_t negation(std::uint32_t operand) {
    return apply(Op::bit_not, kBooleanType, operand);
  }

  // A test and its opposite come out as one term and its negation.
  std::uint32_t apply(Op op, ValueType type, std::uint32_t left, std::uint32_t right = 0) {
    if (op == Op::convert && terms_[left].type == type) return left;
    if (op == Op::convert && widens_truth(left)) return apply(op, type, terms_[left].left);
    if (op == Op::equal && widens_truth(left) && is_zero(right)) return negation(terms_[left].left);
    if (op == Op::bit_not && terms_[left].op == Op::bit_not) return terms_[left].left;
    if (op == Op::not_equal) return negation(apply(Op::equal, type, left, right));
    if (op == Op::less_equal && !terms_[left].type.is_floating()) {
      return negation(intern({Op::less, type, right, left, 0, {}}));
    }
    if (commutes(op) && left > right) std::swap(left, right);
    return intern({op, type, left, right, 0, {}});
  }

  // Only the terms that `tests` need.
  TypedTests extract(std::vector<std::uint32_t> tests) const {
    std::vector<std::uint32_t> places(terms_.size());  // first only whether it is needed
    for (const std::uint32_t test : tests) places[test] = 1;
    for (std::size_t index = terms_.size(); index-- > 0;) {
      const int operands = places[index] != 0 ? terms_[index].operand_count() : 0;
      if (operands >= 1) places[terms_[index].left] = 1;
      if (operands == 2) places[terms_[index].right] = 1;
    }
    TypedTests typed;
    for (std::size_t index = 0; index < terms_.size(); ++index) {
      if (places[index] == 0) continue;
      places[index] = static_cast<std::uint32_t>(typed.terms.size());
      Term& term = typed.terms.emplace_back(terms_[index]);
      if (term.operand_count() >= 1) term.left = places[term.left];
      if (term.operand_count() == 2) term.right = places[term.right];
    }
    for (std::uint32_t& test : tests) test = places[test];
    typed.tests = std::move(tests);
    return typed;
  }

 private:
  using Key = std::tuple<Op, ValueType::Kind, std::uint32_t, std::uint32_t, std::uint32_t,
                         std::uint64_t, std::string>;

  static bool commutes(Op op) {
    return op == Op::add || op == Op::multiply || (op >= Op::bit_and && op <= Op::bit_xor) ||
           op == Op::equal || op == Op::unordered;
  }

  // C turns truth values into `int` and back at every step.
  bool widens_truth(std::uint32_t index) const {
    const Term& term = terms_[index];
    return term.op == Op::convert && terms_[term.left].type == kBooleanType && term.type.bits > 1 &&
           !term.type.is_floating();
  }
  bool is_zero(std::uint32_t index) const {
    return terms_[index].op == Op::constant && terms_[index].constant == 0;
  }

  std::uint32_t intern(Term term) {
    const Key key{term.op,    term.type.kind, term.type.bits, term.left,
                  term.right, term.constant,  term.name};
    const auto [place, is_new] = known_.try_emplace(key, static_cast<std::uint32_t>(terms_.size()));
    if (is_new) terms_.push_back(std::move(term));
    return place->second;
  }

  std::vector<Term> terms_;
  std::map<Key, std::uint32_t> known_;
};

}  // namespace mcdc
