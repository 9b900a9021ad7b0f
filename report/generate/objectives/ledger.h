// Which objectives the facts known so far meet, and which facts would meet more.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "generate/objectives/objectives.h"

namespace mcdc::generate {

class Ledger {
 public:
  explicit Ledger(const Objectives& objectives);

  void show(Fact fact);
  // No run shows it.
  void refute(Fact fact);
  // No test is needed for it.
  void waive(std::uint32_t objective);

  bool is_shown(Fact fact) const { return facts_[fact].is_shown; }
  bool is_shown(Side side) const { return sides_[side.way][side.side].is_shown; }
  bool is_met(std::uint32_t objective) const { return standings_[objective].is_met; }
  bool is_waived(std::uint32_t objective) const { return standings_[objective].is_waived; }
  bool needs_test(std::uint32_t objective) const {
    return !is_met(objective) && !is_waived(objective);
  }
  bool is_refuted(std::uint32_t objective) const;

  const std::set<Fact>& wanted() const { return wanted_; }
  bool wants_any(Facts facts) const { return facts.has_any_of(wanted_); }

 private:
  struct FactState {
    bool is_shown = false;
    bool is_refuted = false;
  };
  struct Standing {
    bool is_met = false;
    bool is_waived = false;
  };
  struct SideState {
    std::size_t unrefuted = 0;
    bool is_shown = false;

    bool is_possible() const { return is_shown || unrefuted != 0; }
  };

  bool is_possible(std::uint32_t way) const;
  bool helps(Fact fact) const;
  void review_way(std::uint32_t way);
  void review_objective(std::uint32_t objective);

  const Objectives* objectives_;
  std::vector<FactState> facts_;
  std::vector<Standing> standings_;  // by objective
  std::vector<std::vector<SideState>> sides_;
  std::set<Fact> wanted_;
};

}  // namespace mcdc::generate
