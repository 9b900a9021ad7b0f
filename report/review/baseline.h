// What was gained and lost since an earlier report. Decisions are matched by their tokens, not by
// their lines.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "criteria/criteria.h"
#include "model/model.h"
#include "review/justified.h"

namespace mcdc::review {

struct Change {
  enum class Kind : std::uint8_t {
    lost,       // covered or justified before, and open now
    added,      // open in a new or changed decision
    gained,     // covered now, and not before
    justified,  // justified now, and not before
    removed,    // open in a decision that has changed or gone; the place is the earlier one
  };
  static constexpr std::array<std::string_view, 5> kKindNames = {"lost", "new", "gained",
                                                                 "justified", "removed"};

  Kind kind = Kind::lost;
  std::string file;
  Position position;
  std::string text;
  std::uint64_t units = 0;

  std::string_view kind_name() const { return kKindNames.at(static_cast<std::size_t>(kind)); }
  bool is_new_gap() const { return kind == Kind::lost || kind == Kind::added; }
  auto operator<=>(const Change&) const = default;
};

struct Comparison {
  std::vector<Change> changes;  // by kind, then by place

  std::uint64_t units(Change::Kind kind) const;
  std::uint64_t new_gaps() const { return units(Change::Kind::lost) + units(Change::Kind::added); }
};

// All that a comparison needs of a report, in far less memory.
struct Snapshot {
  // A decision or an unmeasured entry.
  struct Entry {
    std::string file;
    std::string function;
    std::string text;
    Position position;
    std::uint64_t identity = 0;  // equal only if the units mean the same
    std::vector<Standing> units;
    std::uint64_t weight = 1;  // an unmeasured entry's units all stand alike: one stands for them
    const Entry* partner = nullptr;  // `compare` finds it
  };

  Criterion criterion = Criterion::masking;
  std::vector<Entry> entries;
};

Snapshot snapshot_of(const Report& report, Criterion criterion);

// `now` has been through the review stage, as had the report of `before`.
Comparison compare(Snapshot before, const Report& now);

}  // namespace mcdc::review
