// The turns that a run did not take: finding them, and finding the inputs that take one.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "generate/objectives/ledger.h"
#include "generate/search/agenda.h"
#include "generate/search/cuts.h"
#include "generate/search/workbench.h"

namespace mcdc::generate {

// Whatever it has to leave untried becomes a cut.
class Turns {
 public:
  Turns(Workbench& bench, const Ledger& ledger, Agenda& agenda, Cuts& cuts, Deadline deadline)
      : bench_(bench), ledger_(ledger), agenda_(agenda), cuts_(cuts), deadline_(deadline) {}

  // Whether no path has gone on from `prefix` by `next` before.
  bool note_path(std::uint64_t prefix, TermId next);

  void offer(const Agenda::Destination& destination, Turn turn, bool is_urgent);
  // Offers each that no earlier run had. Gives the hash of the run's whole path.
  std::uint64_t offer_along(const RunPtr& run, bool is_urgent);
  // For a run that showed `wanted` and then stopped.
  void offer_rescues(const RunPtr& run, Fact wanted);

  // Nothing if no inputs were found. `is_bold` lets the path before the turn change too.
  RunPtr take(Agenda::Destination destination, Turn turn, bool is_bold);

 private:
  TermId goal_of(const Turn& turn);
  Steered steer(const Turn& turn, Site site, TermId goal);

  Workbench& bench_;
  const Ledger& ledger_;
  Agenda& agenda_;
  Cuts& cuts_;
  Deadline deadline_;
  std::unordered_set<std::uint64_t> known_;  // the hashes of paths that ran or are on the agenda
  std::unordered_map<std::uint64_t, std::vector<TermId>> pinned_;  // by prefix: the values tried
  std::map<std::pair<Fact, Site>, unsigned> rescues_;
};

}  // namespace mcdc::generate
