#include "tree/equivalence.h"

#include "front_end.h"
#include "notes/hash.h"
#include "tree/compiled_arithmetic.h"

namespace mcdc {
namespace {

using source::Number;

// Every combination of values is tried if there are no more than this, and else this many.
constexpr std::size_t kMostTrials = 400;
// Each unknown constant multiplies the trials by the number of guesses.
constexpr std::size_t kMostUnknowns = 2;

// For `(x >> 11) == 27`, the x that makes it true; likewise through `+`, `-` and `/`.
std::vector<Number> undone_constants(const std::vector<source::Operation>& operations) {
  using Kind = source::Operation::Kind;
  const auto constant_at = [&](std::uint32_t index) {
    const bool is_integer =
        operations[index].kind == Kind::constant && !operations[index].constant.is_real();
    return is_integer ? std::optional(operations[index].constant.bits) : std::nullopt;
  };
  std::vector<Number> values;
  for (const source::Operation& comparison : operations) {
    if (comparison.kind < Kind::less) continue;
    for (const auto& [side, other] : {std::pair(comparison.first, comparison.second),
                                      std::pair(comparison.second, comparison.first)}) {
      const source::Operation& step = operations[side];
      if (step.kind < Kind::add) continue;
      const auto bound = constant_at(other);
      const auto by = constant_at(step.second);
      if (!bound || !by) continue;
      const std::uint64_t value = step.kind == Kind::shift_right ? *bound << (*by % 64)
                                  : step.kind == Kind::divide    ? *bound * *by
                                  : step.kind == Kind::add       ? *bound - *by
                                                                 : *bound + *by;
      for (const std::uint64_t near : {value - 1, value, value + 1}) {
        values.push_back({{ValueType::Kind::signed_integer, 64, 0}, near});
      }
    }
  }
  return values;
}

class Trials {
 public:
  using Pair = std::array<std::uint32_t, 2>;

  Trials(const source::Arithmetic& arithmetic, std::vector<std::optional<ValueType>> types)
      : arithmetic_(arithmetic),
        types_(std::move(types)),
        values_(types_.size()),
        samples_(types_.size()) {
    const ValueType wide{ValueType::Kind::signed_integer, 64, 0};
    for (const source::Operation& operation : arithmetic.operations()) {
      if (operation.kind != source::Operation::Kind::constant) continue;
      const Number& constant = operation.constant;
      for (const int step : {0, -1, 1}) {
        add(guesses_,
            constant.is_real()
                ? Number{constant.type, 0, constant.real + step}
                : source::integer(static_cast<std::int64_t>(constant.bits + step), constant.type));
      }
    }
    for (const std::int64_t value : {0L, 1L, 2L, 0x7fL, 0x80L, 0x8000L, 0x80000000L, INT64_MIN}) {
      add(guesses_,
          source::integer(value, value == static_cast<int>(value) ? arithmetic.int_type() : wide));
    }
    const std::vector<Number> undone = undone_constants(arithmetic.operations());
    for (std::size_t variable = 0; variable < types_.size(); ++variable) {
      if (!types_[variable]) continue;
      const auto sample = [&](const Number& number) {
        add(samples_[variable], source::converted(number, *types_[variable]));
      };
      std::ranges::for_each(guesses_, sample);
      std::ranges::for_each(undone, sample);
      for (const std::int64_t value : {-1, -2, 3, 4, 5, 0x5a5a, -0x5a5a})
        sample(source::integer(value, wide));
    }
  }

  // Over all guesses at the variables that the tree lacks, from this one on.
  Likeness compare(Pair tests, std::optional<Pair> around, std::size_t variable = 0) {
    while (variable < types_.size() && types_[variable]) ++variable;
    if (variable == types_.size()) {
      return around && run(*around, false) == Likeness::different ? Likeness::different
                                                                  : run(tests, true);
    }
    Likeness agreed = Likeness::different;
    for (const Number& guess : guesses_) {
      values_[variable] = guess;
      const Likeness found = compare(tests, around, variable + 1);
      // If this guess explains the surroundings and yet gives another test, nothing is settled.
      if (found == Likeness::different && around && run(*around, false) == Likeness::same)
        return Likeness::unknown;
      if (found != Likeness::same && found != Likeness::opposite) continue;
      if (agreed != Likeness::different && agreed != found) return Likeness::unknown;
      agreed = found;
    }
    return agreed == Likeness::different ? Likeness::unknown : agreed;
  }

 private:
  static void add(std::vector<Number>& numbers, const Number& number) {
    if (std::ranges::none_of(numbers, [&](const Number& known) {
          return known.type == number.type && known.bits == number.bits &&
                 known.real == number.real;
        })) {
      numbers.push_back(number);
    }
  }

  Likeness run(Pair expressions, bool as_tests) {
    std::size_t combinations = 1;
    for (const std::vector<Number>& samples : samples_) {
      combinations =
          std::min(combinations * std::max<std::size_t>(samples.size(), 1), kMostTrials + 1);
    }
    std::array<bool, 2> took{};
    std::array<bool, 2> agreed{};
    for (std::size_t trial = 0; trial < std::min(combinations, kMostTrials); ++trial) {
      std::uint64_t choice = combinations > kMostTrials ? mix(0, trial) : trial;
      for (std::size_t variable = 0; variable < samples_.size(); ++variable) {
        if (samples_[variable].empty()) continue;
        values_[variable] = samples_[variable][choice % samples_[variable].size()];
        choice /= samples_[variable].size();
      }
      const std::optional<Number> written = arithmetic_.evaluate(expressions[0], values_);
      const std::optional<Number> compiled = arithmetic_.evaluate(expressions[1], values_);
      if (!written || !compiled) continue;
      took[written->is_true()] = true;
      if (!as_tests &&
          source::converted(*written, compiled->type).as_real() != compiled->as_real()) {
        return Likeness::different;
      }
      agreed[written->is_true() == compiled->is_true()] = true;
      if (agreed[0] && agreed[1]) return Likeness::different;
    }
    if (!as_tests) return agreed[1] ? Likeness::same : Likeness::unknown;
    if (!took[0] || !took[1]) return Likeness::unknown;
    return agreed[1] ? Likeness::same : Likeness::opposite;
  }

  const source::Arithmetic& arithmetic_;
  std::vector<std::optional<ValueType>> types_;
  std::vector<Number> values_;
  std::vector<Number> guesses_;
  std::vector<std::vector<Number>> samples_;
};

// C++20 may call `operator==` for `!=`, and always keeps the other operators as they are written.
Likeness compare_with_call(const source::Syntax& syntax, source::Span written, const Core& core) {
  constexpr std::string_view kPrefix = "operator";
  const std::string_view callee = callee_name(core.node);
  if (!callee.starts_with(kPrefix)) return Likeness::unknown;
  const source::Symbol called =
      source::classify(callee.substr(kPrefix.size()), syntax.language(), source::Symbol::other);
  const std::vector<std::uint32_t> operators = syntax.loosest_operators(written);
  if (operators.size() != 1 || !is_comparison(called)) return Likeness::unknown;
  const source::Symbol symbol = syntax.symbol(operators.front());
  const bool rewritten = called == source::Symbol::equal && symbol == source::Symbol::not_equal;
  if (called != symbol && !rewritten) return Likeness::different;
  return rewritten == core.inverted ? Likeness::same : Likeness::opposite;
}

}  // namespace

Likeness compare_tests(const Region& region, const Scope& scope, source::Span written,
                       tree compiled, const Surroundings& around) {
  const source::Syntax& syntax = region.syntax();
  const Likeness called = compare_with_call(syntax, written, core_of(compiled));
  if (called != Likeness::unknown) return called;

  source::Arithmetic arithmetic(TYPE_PRECISION(integer_type_node));
  const source::Meanings meanings = meanings_in(syntax, scope);
  source::WrittenArithmetic from_source(syntax, meanings, arithmetic);
  const std::optional<std::uint32_t> written_test = from_source.read(written);
  const auto is_unknown = [](const source::WrittenVariable& variable) {
    return !variable.may_vary;
  };
  const bool needs_surroundings =
      around.compiled != nullptr && std::ranges::any_of(from_source.variables(), is_unknown);
  const auto written_around = needs_surroundings ? from_source.read(around.written) : std::nullopt;

  CompiledArithmetic from_tree(region, scope, from_source.variables(), arithmetic);
  const std::optional<std::uint32_t> compiled_test = from_tree.read(fully_folded(compiled));
  const auto compiled_around = written_around ? from_tree.read(around.compiled) : std::nullopt;
  if (!written_test || !compiled_test || (needs_surroundings && !compiled_around))
    return Likeness::unknown;

  std::size_t unknowns = 0;
  for (std::size_t index = 0; index < from_tree.types().size(); ++index) {
    if (from_tree.types()[index]) continue;
    if (!is_unknown(from_source.variables()[index]) || ++unknowns > kMostUnknowns)
      return Likeness::unknown;
  }
  return Trials(arithmetic, from_tree.types())
      .compare({*written_test, *compiled_test},
               compiled_around ? std::optional(Trials::Pair{*written_around, *compiled_around})
                               : std::nullopt);
}

std::optional<Number> written_constant(const source::Syntax& syntax, const Scope& scope,
                                       source::Span written) {
  if (scope.may_vary(written)) return {};
  source::Arithmetic arithmetic(TYPE_PRECISION(integer_type_node));
  const source::Meanings meanings = meanings_in(syntax, scope);
  source::WrittenArithmetic from_source(syntax, meanings, arithmetic);
  const std::optional<std::uint32_t> test = from_source.read(written);
  return test && from_source.variables().empty() ? arithmetic.evaluate(*test, {}) : std::nullopt;
}

}  // namespace mcdc
