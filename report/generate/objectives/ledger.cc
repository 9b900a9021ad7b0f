#include "generate/objectives/ledger.h"

#include <algorithm>
#include <utility>

namespace mcdc::generate {

Ledger::Ledger(const Objectives& objectives)
    : objectives_(&objectives),
      facts_(objectives.fact_count()),
      standings_(objectives.all().size()),
      sides_(objectives.way_count()) {
  for (std::uint32_t way = 0; way < sides_.size(); ++way) {
    for (const std::vector<Fact>& facts : objectives.way(way).sides) {
      sides_[way].push_back({facts.size(), false});
    }
  }
  for (Fact fact = 0; fact < facts_.size(); ++fact) {
    if (helps(fact)) wanted_.insert(wanted_.end(), fact);
  }
}

bool Ledger::is_possible(std::uint32_t way) const {
  return std::all_of(sides_[way].begin(), sides_[way].end(),
                     [](const SideState& side) { return side.is_possible(); });
}

bool Ledger::helps(Fact fact) const {
  const std::vector<Side>& sides = objectives_->sides_of(fact);
  return !facts_[fact].is_refuted && std::any_of(sides.begin(), sides.end(), [&](Side side) {
    const std::uint32_t objective = objectives_->way(side.way).objective;
    return needs_test(objective) && !is_shown(side) && is_possible(side.way);
  });
}

void Ledger::review_way(std::uint32_t way) {
  for (const std::vector<Fact>& facts : objectives_->way(way).sides) {
    for (const Fact fact : facts) {
      if (helps(fact)) {
        wanted_.insert(fact);
      } else {
        wanted_.erase(fact);
      }
    }
  }
}

void Ledger::review_objective(std::uint32_t objective) {
  for (const std::uint32_t way : objectives_->all()[objective].ways) review_way(way);
}

void Ledger::show(Fact fact) {
  if (std::exchange(facts_[fact].is_shown, true)) return;
  for (const Side side : objectives_->sides_of(fact)) {
    if (is_shown(side)) continue;
    std::vector<SideState>& states = sides_[side.way];
    states[side.side].is_shown = true;
    const std::uint32_t objective = objectives_->way(side.way).objective;
    if (is_met(objective)) continue;
    standings_[objective].is_met = std::all_of(
        states.begin(), states.end(), [](const SideState& state) { return state.is_shown; });
    if (is_met(objective)) {
      review_objective(objective);
    } else {
      review_way(side.way);
    }
  }
}

void Ledger::refute(Fact fact) {
  if (is_shown(fact) || std::exchange(facts_[fact].is_refuted, true)) return;
  wanted_.erase(fact);
  for (const Side side : objectives_->sides_of(fact)) {
    if (--sides_[side.way][side.side].unrefuted == 0) review_way(side.way);
  }
}

void Ledger::waive(std::uint32_t objective) {
  standings_[objective].is_waived = true;
  review_objective(objective);
}

bool Ledger::is_refuted(std::uint32_t objective) const {
  const Objective& described = objectives_->all()[objective];
  return described.obstacle.empty() &&
         std::none_of(described.ways.begin(), described.ways.end(),
                      [&](std::uint32_t way) { return is_possible(way); });
}

}  // namespace mcdc::generate
