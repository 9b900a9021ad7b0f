// One compiled form of a decision's tests: what each condition reads, and what it gives.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/arithmetic.h"
#include "advice/literal.h"
#include "notes/typed_tests.h"

namespace mcdc::advice {

// Indexed by term. The entries of the variables are the inputs; evaluation fills in the others.
using Assignment = std::vector<Bits>;

// The bits of a variable that a condition can depend on.
struct Read {
  std::uint32_t variable = 0;
  Bits bits = 0;
};

class Circuit {
 public:
  // `typed` must be well formed, have tests, and outlive it.
  explicit Circuit(const TypedTests& typed);

  const TypedTests& typed() const { return typed_; }
  const std::vector<Term>& terms() const { return typed_.terms; }
  const Term& term(std::uint32_t index) const { return typed_.terms[index]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(typed_.tests.size()); }

  // The terms that a condition is computed from, in order. The last is its test.
  const std::vector<std::uint32_t>& cone(std::uint32_t condition) const {
    return conditions_[condition].cone;
  }
  const std::vector<Read>& reads(std::uint32_t condition) const {
    return conditions_[condition].reads;
  }
  bool reads(std::uint32_t condition, std::uint32_t variable) const;
  // The variables that `literals` read, in order, each once.
  std::vector<Read> reads(const LiteralSet& literals) const;

  // Nothing unless exactly one has that name: a volatile, say, has a variable for each read.
  std::optional<std::uint32_t> variable_named(const std::string& name) const;

  // A test without the negations at its top.
  struct Core {
    std::uint32_t term = 0;
    bool negated = false;
  };
  Core core(std::uint32_t condition) const;

  // Nothing if a step is undefined.
  std::optional<bool> evaluate(std::uint32_t condition, Assignment& values) const;

  // The conditions in groups that read no bit in common, each with both its literals.
  std::vector<LiteralSet> independent_groups() const;

 private:
  struct Inputs {
    std::vector<std::uint32_t> cone;
    std::vector<Read> reads;
  };

  const TypedTests& typed_;
  std::vector<Inputs> conditions_;
};

}  // namespace mcdc::advice
