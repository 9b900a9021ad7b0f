// What reviewers have said about gaps: justifications and exclusions.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/notes.h"

namespace mcdc {

// A reason for leaving a decision, one of its conditions or one outcome uncovered.
struct Justification {
  enum class Kind : std::uint8_t { defensive, deactivated, impossible, by_analysis };
  static constexpr std::array<std::string_view, 4> kKindNames = {"defensive", "deactivated",
                                                                 "impossible", "by-analysis"};
  enum class State : std::uint8_t {
    applied,
    stale,    // its decision has changed or gone, so it counts for nothing
    covered,  // a test covers it after all
  };
  static constexpr std::array<std::string_view, 3> kStateNames = {"applied", "stale", "covered"};

  // Where it is written: in a comment of `file`, or in a TOML file.
  std::string origin;
  std::uint32_t origin_line = 0;

  // Which decision it is about.
  std::string file;
  std::string fingerprint;               // as review::short_fingerprint spells it
  std::optional<notes::Range> beside;    // a comment: the code that it stands beside
  std::string md5;                       // a comment: of the version of `file` that has it
  bool follows = false;                  // a comment: it comes after that code
  std::string function;                  // a TOML entry
  std::uint32_t occurrence = 1;          // a TOML entry: which of the function's like decisions,
  std::uint32_t occurrences = 1;         // and how many of them there were
  std::string text;                      // a TOML entry: the decision, for its readers
  std::optional<std::uint32_t> operand;  // as Condition::operand; none: the whole decision
  std::optional<bool> value;             // none: both outcomes
  bool unmeasured_only = false;          // about just the part that could not be measured

  Kind kind = Kind::by_analysis;
  std::string reason;

  State state = State::applied;
  std::string remark;               // why it is stale, or what covers it
  std::uint32_t decision_line = 0;  // 0 if it is stale

  static std::optional<Kind> kind_named(std::string_view name) {
    for (std::size_t index = 0; index < kKindNames.size(); ++index) {
      if (kKindNames.at(index) == name) return static_cast<Kind>(index);
    }
    return std::nullopt;
  }
  std::string_view kind_name() const { return kKindNames.at(static_cast<std::size_t>(kind)); }
  std::string_view state_name() const { return kStateNames.at(static_cast<std::size_t>(state)); }
  auto operator<=>(const Justification&) const = default;
};

// Of one decision or unmeasured entry.
struct Review {
  std::vector<Justification> justifications;  // those that match it: never a stale one
  // Its place among the decisions of its function that have its fingerprint.
  std::uint32_t occurrence = 1;
  std::uint32_t occurrences = 1;
};

// The lines that one of gcovr's or lcov's markers excludes.
struct Exclusion {
  std::string file;
  std::string md5;  // of the version of `file` that has the marker
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::string marker;        // "LCOV_EXCL_START"
  bool keeps_lines = false;  // a _BR_ marker: it excludes only branches and decisions

  auto operator<=>(const Exclusion&) const = default;
};

// A decision or unmeasured entry that a marker took out of the report.
struct Excluded {
  std::string file;
  notes::Position position;
  std::string text;
  std::string marker;

  auto operator<=>(const Excluded&) const = default;
};

// Of a whole report. It is saved with the report; each Review is worked out afresh from it.
struct ProjectReview {
  std::vector<Justification> justifications;  // all of them, by origin
  std::vector<Exclusion> exclusions;
  std::vector<Excluded> excluded;
};

}  // namespace mcdc
