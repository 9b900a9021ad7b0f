// What `explain` and `vectors` print.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "advice/advice.h"
#include "advice/truth_table.h"
#include "explain/explanation.h"
#include "explain/page.h"

namespace mcdc::explain {

// A decision with all that is known of it.
struct Subject {
  const Report& report;
  const Decision& decision;
  const advice::Advice& advice;
  const Explanation& explanation;
  Criterion criterion;
};

// "src/door.c:12:10"
std::string place_of(const std::string& file, const Position& position);

// `in_full` also prints the pair that shows each covered condition, and every vector.
void print_decision(Page& page, const Subject& subject, bool in_full);

void print_unmeasured(Page& page, const Report& report, const Unmeasured& unmeasured,
                      Criterion criterion);

// The suite for an expression that has not run. `table` may be empty.
void print_suite(Page& page, const Subject& subject, bool with_place,
                 std::span<const advice::TruthRow> table);

// The first `most` decisions of advice::rank.
void print_ranking(Page& page, const Report& report, std::span<const advice::Advice> advice,
                   Criterion criterion, std::size_t most);

}  // namespace mcdc::explain
