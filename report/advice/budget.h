// The work that one decision's advice may take. It is counted in steps of about 50 ns
// and not in time, so that one input gives one answer on any machine.
#pragma once

#include <algorithm>
#include <cstdint>

namespace mcdc::advice {

class Budget {
 public:
  explicit Budget(double effort)
      : effort_(effort), ample_until_(scaled(kAmpleSteps) + kLeastAmpleSteps) {}

  double effort() const { return effort_; }
  std::uint64_t scaled(double steps) const { return static_cast<std::uint64_t>(steps * effort_); }

  void spend(std::uint64_t steps) { used_ += steps; }
  // For going through sets of literals, or for any work as light as that for each condition.
  void spend_on_sets(std::uint64_t sets, std::uint64_t conditions) {
    spend(sets * (conditions + 32) / 1024);
  }
  std::uint64_t used() const { return used_; }
  // Where a part of the work ends that may take so many more steps. Low effort does not cut it.
  std::uint64_t step_after(double steps) const {
    return used_ + static_cast<std::uint64_t>(steps * std::max(1.0, effort_));
  }
  // Makes it ample for just so many more steps.
  void renew(double steps) { ample_until_ = step_after(steps); }

  // After this, a search goes straight ahead or not at all, and no suite is made smaller.
  bool ample() const { return used_ < ample_until_; }
  // After this, literals that are not yet known to conflict are "unknown".
  bool spent() const { return used_ >= ample_until_ + kReserve; }

 private:
  // Together they take about a second. The last two give a suite at any effort.
  static constexpr double kAmpleSteps = 1.5e7;
  static constexpr std::uint64_t kLeastAmpleSteps = 5000;
  static constexpr std::uint64_t kReserve = 5'000'000;

  double effort_;
  std::uint64_t ample_until_;
  std::uint64_t used_ = 0;
};

}  // namespace mcdc::advice
