// Which objectives the facts known so far meet, and which facts would meet more.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "generate/objectives.h"

namespace mcdc::generate {

class Ledger {
 public:
  explicit Ledger(const Objectives& objectives);

  void show(Fact fact);
  // No run shows it.
  void refute(Fact fact);
  // No test is needed for it.
  void waive(std::uint32_t objective);

  bool is_shown(Fact fact) const { return shown_[fact]; }
  bool is_shown(Side side) const { return sides_[side.way][side.side].is_shown; }
  bool is_met(std::uint32_t objective) const { return met_[objective]; }
  bool is_waived(std::uint32_t objective) const { return waived_[objective]; }
  bool is_refuted(std::uint32_t objective) const;

  const std::set<Fact>& wanted() const { return wanted_; }
  bool wants_any(Facts facts) const;

 private:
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
  std::vector<bool> shown_;
  std::vector<bool> refuted_;
  std::vector<bool> met_;
  std::vector<bool> waived_;
  std::vector<std::vector<SideState>> sides_;
  std::set<Fact> wanted_;
};

}  // namespace mcdc::generate
