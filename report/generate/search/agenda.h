// The turns that runs did not take, and which of them to try next.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "generate/machine/run.h"

namespace mcdc::generate {

struct Turn {
  enum class Kind : std::uint8_t {
    flip,    // the other way at a step
    repin,   // another value at a step
    wish,    // a boundary at a step
    remedy,  // past what stopped the run
    rescue,  // a flip, for a run that showed something new and then stopped
    sequel,  // one more call after the run
  };

  Kind kind = Kind::flip;
  RunPtr run;
  std::size_t step = 0;      // the steps before it stay as they are
  std::uint64_t prefix = 0;  // their hash
  bool is_hard = false;      // a quick try has failed
};

// Turns that lead to the same place share a queue, and queues take turns by their weight. So a
// place that many paths fail to reach cannot hold up the others.
class Agenda {
 public:
  struct Destination {
    Turn::Kind kind = Turn::Kind::flip;
    Site site;
    bool taken = false;
    BlockId toward = 0;
    Facts facts{};
    bool is_hard = false;

    auto operator<=>(const Destination&) const = default;
  };
  struct Entry {
    Destination destination;
    Turn turn;
  };
  // The lightest go first. Nothing: it is not worth a try.
  using Weigh = std::function<std::optional<std::uint64_t>(const Destination&)>;

  // False if a turn had to be dropped to make room.
  bool add(const Destination& destination, Turn turn, bool is_urgent);
  std::optional<Entry> take(const Weigh& weigh);

  void charge(const Destination& destination, std::uint64_t tries) {
    queues_[destination].tries += tries;
  }

  // After progress, earlier failures say less.
  void forgive();

 private:
  struct Queue {
    std::deque<Turn> turns;
    std::uint64_t tries = 0;
  };

  std::map<Destination, Queue> queues_;
};

}  // namespace mcdc::generate
