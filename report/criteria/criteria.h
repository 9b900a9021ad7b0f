// The five criteria, computed from the vectors that ran. docs/criteria.md defines them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace mcdc {

enum class Criterion : std::uint8_t { decision, condition, masking, unique_cause, mcc };

inline constexpr std::array kCriteria{Criterion::decision, Criterion::condition, Criterion::masking,
                                      Criterion::unique_cause, Criterion::mcc};

std::string_view name(Criterion criterion);   // "unique-cause", as options and JSON spell it
std::string_view title(Criterion criterion);  // "unique-cause MC/DC"
std::string_view unit(Criterion criterion);   // "conditions": what it counts
std::optional<Criterion> parse_criterion(std::string_view text);

struct Coverage {
  std::uint64_t covered = 0;
  std::uint64_t total = 0;

  bool complete() const { return covered == total; }
  Coverage& operator+=(const Coverage& other);
  bool operator==(const Coverage&) const = default;
};

struct Totals {
  std::array<Coverage, kCriteria.size()> by_criterion;

  Coverage& operator[](Criterion criterion) {
    return by_criterion.at(static_cast<std::size_t>(criterion));
  }
  const Coverage& operator[](Criterion criterion) const {
    return by_criterion.at(static_cast<std::size_t>(criterion));
  }
  Totals& operator+=(const Totals& other);
};

// Two vectors, by index, named after the condition's value in each.
struct Pair {
  std::uint32_t when_false = 0;
  std::uint32_t when_true = 0;

  bool operator==(const Pair&) const = default;
};

// The first vector, by index, that shows each value of something.
struct Witnesses {
  std::optional<std::uint32_t> when_false;
  std::optional<std::uint32_t> when_true;

  const std::optional<std::uint32_t>& on(bool value) const {
    return value ? when_true : when_false;
  }
  std::optional<std::uint32_t>& on(bool value) { return value ? when_true : when_false; }
  bool has(bool value) const { return on(value).has_value(); }
};

struct ConditionVerdict {
  Witnesses evaluated;
  Witnesses unmasked;
  std::optional<Pair> unique_cause;

  // The independence pair: unique-cause if there is one, else masking, else nothing.
  std::optional<Pair> pair() const;
};

struct Verdict {
  Witnesses results;
  std::vector<ConditionVerdict> conditions;
  Totals totals;
};

// `vectors` are distinct paths of `diagram`, in any order. Takes time in proportion to their size.
Verdict judge(const Diagram& diagram, const std::vector<Vector>& vectors);
inline Verdict judge(const Decision& decision) { return judge(decision.diagram, decision.vectors); }

// What an unmeasured entry adds: all of it uncovered.
Totals totals(const Unmeasured& unmeasured);

struct ReportVerdict {
  std::vector<Verdict> decisions;       // one for each of Report::decisions
  std::map<std::string, Totals> files;  // by path, for each file that has anything to count
  Totals totals;
};

ReportVerdict judge(const Report& report);

// gcov's verdict against ours under masking, which is what gcov sets out to measure.
enum class GcovVerdict : std::uint8_t {
  agrees,
  overcredits,  // it credits an outcome that no vector supports
  differs,      // it misses an outcome that a vector shows, or groups the conditions otherwise
  absent,
};

std::string_view name(GcovVerdict verdict);
GcovVerdict compare_with_gcov(const Decision& decision, const Verdict& verdict);

}  // namespace mcdc
