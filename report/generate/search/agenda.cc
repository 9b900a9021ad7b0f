#include "generate/search/agenda.h"

#include <algorithm>

namespace mcdc::generate {
namespace {

// Each turn keeps its run in memory.
constexpr std::size_t kLongestQueue = 400;
// A turn early in its run is cheaper to take, and changes more.
constexpr std::size_t kStepsWorthATry = 32;

}  // namespace

bool Agenda::add(const Destination& destination, Turn turn, bool is_urgent) {
  std::deque<Turn>& turns = queues_[destination].turns;
  turns.insert(is_urgent ? turns.begin() : turns.end(), std::move(turn));
  if (turns.size() <= kLongestQueue) return true;
  turns.erase(turns.begin() + kLongestQueue / 2);
  return false;
}

std::optional<Agenda::Entry> Agenda::take(const Weigh& weigh) {
  auto best = queues_.end();
  std::uint64_t least = 0;
  for (auto entry = queues_.begin(); entry != queues_.end(); ++entry) {
    const Queue& queue = entry->second;
    if (queue.turns.empty()) continue;
    const std::uint64_t cost =
        (queue.tries + 1) *
        (kStepsWorthATry + std::min(queue.turns.front().step, 8 * kStepsWorthATry));
    if (best != queues_.end() && cost >= least) continue;
    const std::optional<std::uint64_t> weight = weigh(entry->first);
    if (weight && (best == queues_.end() || *weight * cost < least)) {
      best = entry;
      least = *weight * cost;
    }
  }
  if (best == queues_.end()) return {};
  // Old turns give short paths, and new ones go deep.
  Queue& queue = best->second;
  const auto chosen = ++queue.tries % 3 == 0 ? queue.turns.end() - 1 : queue.turns.begin();
  Turn turn = std::move(*chosen);
  queue.turns.erase(chosen);
  return Entry{best->first, std::move(turn)};
}

void Agenda::forgive() {
  for (auto& [destination, queue] : queues_) queue.tries /= 2;
}

}  // namespace mcdc::generate
