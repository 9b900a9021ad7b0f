// Which gaps count as justified. A covered unit is covered, whatever is written about it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "criteria/criteria.h"
#include "model/model.h"

namespace mcdc::review {

// What justifies an outcome that no vector shows unmasked: an entry for it, for its condition or
// for its decision. Null if the outcome is covered or open.
const Justification* justification_of(const Decision& decision, std::size_t condition, bool value);

// What justifies the whole decision, or an unmeasured entry. Null if nothing does.
const Justification* justification_of_whole(const Review& review);

enum class Standing : std::uint8_t { covered, justified, open };

std::string_view name(Standing standing);

// Of each unit of a criterion. Results and outcomes come false first, so that an outcome's place
// is 2 * condition + value. Vectors come by path number.
std::vector<Standing> standings(const Decision& decision, const Verdict& verdict,
                                Criterion criterion);

struct Tally {
  std::uint64_t covered = 0;
  std::uint64_t justified = 0;
  std::uint64_t open = 0;

  std::uint64_t reached() const { return covered + justified; }
  std::uint64_t total() const { return reached() + open; }
  Tally& operator+=(const Tally& other);
};

Tally tally(const Decision& decision, const Verdict& verdict, Criterion criterion);
Tally tally(const Unmeasured& unmeasured, Criterion criterion);
Tally tally(const Report& report, const ReportVerdict& verdict, Criterion criterion);

}  // namespace mcdc::review
