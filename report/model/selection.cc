#include "model/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "model/error.h"

namespace mcdc {
namespace {

bool spans(const Selection::Place& place, const std::string& file, const Range& range) {
  return range.begin.line <= place.line && place.line <= range.end.line && place.file == file;
}

void require_entry(const Report& report, const Selection::Place& place) {
  bool found = false;
  std::uint32_t nearest = 0;
  const auto distance = [&](std::uint32_t line) {
    return std::abs(std::int64_t{line} - std::int64_t{place.line});
  };
  const auto look_at = [&](const auto& entry) {
    if (entry.file != place.file) return;
    found = found || spans(place, entry.file, entry.range);
    const std::uint32_t line = entry.range.begin.line;
    if (nearest == 0 || distance(line) < distance(nearest)) nearest = line;
  };
  std::for_each(report.decisions.begin(), report.decisions.end(), look_at);
  std::for_each(report.unmeasured.begin(), report.unmeasured.end(), look_at);
  if (found) return;
  throw Error(ExitStatus::usage,
              fmt::format("{}:{} has no decision; {}", place.file, place.line,
                          nearest == 0 ? "nor has the rest of that file"
                                       : fmt::format("the nearest is on line {}", nearest)));
}

}  // namespace

bool Selection::shows(const std::string& file, const Range& range) const {
  return places.empty() || std::any_of(places.begin(), places.end(), [&](const Place& place) {
           return place.line == 0 ? place.file == file : spans(place, file, range);
         });
}

bool Selection::names_line_of(const std::string& file, const Range& range) const {
  return std::any_of(places.begin(), places.end(), [&](const Place& place) {
    return place.line != 0 && spans(place, file, range);
  });
}

void narrow(Report& report, const Selection& selection) {
  for (const Selection::Place& place : selection.places) {
    if (place.line != 0) require_entry(report, place);
  }
  const auto hidden = [&](const auto& entry) { return !selection.shows(entry.file, entry.range); };
  std::erase_if(report.decisions, hidden);
  std::erase_if(report.unmeasured, hidden);
}

}  // namespace mcdc
