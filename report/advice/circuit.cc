#include "advice/circuit.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <utility>

namespace mcdc::advice {
namespace {

// The bits of `operand` that the `wanted` bits of `term` can depend on.
Bits bits_needed(const std::vector<Term>& terms, const Term& term, bool left, Bits wanted) {
  const ValueType& type = terms[left ? term.left : term.right].type;
  const Bits all = all_bits(type);
  if (type.is_floating() || term.type.is_floating()) return all;
  const Bits sign = type.is_signed() ? top_bit(type) : 0;
  if (term.op == Term::Op::convert) return (wanted & all) | ((wanted & ~all) != 0 ? sign : 0);
  if (term.op == Term::Op::bit_not) return wanted;
  if (term.operand_count() == 1) return all;

  const Term& other = terms[left ? term.right : term.left];
  const bool by_constant = other.op == Term::Op::constant;
  switch (term.op) {
    case Term::Op::bit_and:
      return by_constant ? wanted & other.constant : wanted;
    case Term::Op::bit_or:
    case Term::Op::bit_xor:
      return wanted;
    case Term::Op::shift_right:
      if (!left || !by_constant || extended(other.constant, other.type) >= type.bits) return all;
      return (wanted << other.constant & all) |
             ((wanted & ~(all >> other.constant)) != 0 ? sign : 0);
    default:
      return all;
  }
}

}  // namespace

Circuit::Circuit(const TypedTests& typed) : typed_(typed), conditions_(typed.tests.size()) {
  std::vector<std::optional<Bits>> needed(typed.terms.size());
  for (std::uint32_t condition = 0; condition < size(); ++condition) {
    Inputs& inputs = conditions_[condition];
    inputs.cone.reserve(4);
    needed[typed.tests[condition]] = 1;
    for (std::uint32_t index = typed.tests[condition] + 1; index-- > 0;) {
      if (!needed[index]) continue;
      const Bits wanted = *std::exchange(needed[index], std::nullopt);
      const Term& step = term(index);
      inputs.cone.push_back(index);
      if (step.op == Term::Op::value) inputs.reads.push_back({index, wanted});
      for (int operand = 0; operand < step.operand_count(); ++operand) {
        std::optional<Bits>& bits = needed[operand == 0 ? step.left : step.right];
        bits = bits.value_or(0) | bits_needed(terms(), step, operand == 0, wanted);
      }
    }
    std::reverse(inputs.cone.begin(), inputs.cone.end());
    std::reverse(inputs.reads.begin(), inputs.reads.end());
  }
}

bool Circuit::reads(std::uint32_t condition, std::uint32_t variable) const {
  return std::ranges::any_of(reads(condition),
                             [&](const Read& read) { return read.variable == variable; });
}

std::vector<Read> Circuit::reads(const LiteralSet& literals) const {
  std::vector<Read> found;
  for (const Literal literal : literals) {
    for (const Read& read : reads(literal.condition)) {
      const auto place = std::partition_point(found.begin(), found.end(), [&](const Read& known) {
        return known.variable < read.variable;
      });
      if (place != found.end() && place->variable == read.variable) {
        place->bits |= read.bits;
      } else {
        found.insert(place, read);
      }
    }
  }
  return found;
}

std::optional<std::uint32_t> Circuit::variable_named(const std::string& name) const {
  const auto named = [&](const Term& step) {
    return step.op == Term::Op::value && step.name == name;
  };
  if (name.empty() || std::count_if(terms().begin(), terms().end(), named) != 1) return {};
  return std::find_if(terms().begin(), terms().end(), named) - terms().begin();
}

Circuit::Core Circuit::core(std::uint32_t condition) const {
  Core found{typed_.tests[condition], false};
  while (term(found.term).op == Term::Op::bit_not) found = {term(found.term).left, !found.negated};
  return found;
}

std::optional<bool> Circuit::evaluate(std::uint32_t condition, Assignment& values) const {
  bool defined = true;
  for (const std::uint32_t index : cone(condition)) {
    const Term& step = term(index);
    if (step.op == Term::Op::constant) {
      values[index] =
          step.type.is_floating() ? from_real(as_real(step.constant), step.type) : step.constant;
    } else if (step.op != Term::Op::value) {
      const Bits right = step.operand_count() == 2 ? values[step.right] : 0;
      const std::optional<Bits> result = compute(step, terms(), values[step.left], right);
      defined = defined && result.has_value();
      values[index] = result.value_or(0);
    }
  }
  if (!defined) return {};
  return values[typed_.tests[condition]] != 0;
}

std::vector<LiteralSet> Circuit::independent_groups() const {
  struct Reader {
    std::uint32_t condition = 0;
    Bits bits = 0;
  };
  boost::disjoint_sets_with_storage<> sets(size());
  std::vector<std::vector<Reader>> readers(terms().size());  // with disjoint bits
  for (std::uint32_t condition = 0; condition < size(); ++condition) {
    for (const Read& read : reads(condition)) {
      Reader joined{condition, read.bits};
      std::erase_if(readers[read.variable], [&](const Reader& earlier) {
        if ((earlier.bits & read.bits) == 0) return false;
        sets.union_set(earlier.condition, condition);
        joined.bits |= earlier.bits;
        return true;
      });
      readers[read.variable].push_back(joined);
    }
  }
  std::vector<LiteralSet> groups(size(), LiteralSet(size()));
  for (std::uint32_t condition = 0; condition < size(); ++condition) {
    groups[sets.find_set(condition)].add_both(condition);
  }
  std::erase_if(groups, [](const LiteralSet& group) { return group.empty(); });
  return groups;
}

}  // namespace mcdc::advice
