#include "advice/fewest.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "advice/compatibility.h"
#include "advice/edges.h"
#include "advice/forks.h"

namespace mcdc::advice {
namespace {

// The work spent on improving the first suite and proving the last one minimal: about 0.3 s.
constexpr double kStepsForProof = 4e6;
// With pairs, what is not settled at once is settled sooner by minimise_forks.
constexpr double kShareBeforeForks = 1.0 / 40;
// The slots tried for each goal once the budget is no longer ample.
constexpr std::size_t kHomesInHaste = 2;

// Branch and bound, as for colouring a graph. A vector is not chosen outright: it is a slot, whose
// edges narrow as goals are put into it, so the paths of the diagram are never listed. Without
// coupling, and from no vectors, the first suite found meets the lower bound.
class SlotSearch {
 public:
  SlotSearch(const Goals& goals, PathFinder& finder)
      : goals_(goals),
        finder_(finder),
        size_(finder.diagram().size()),
        abandoned_before_(finder.searches_abandoned()),
        compatibility_(goals, finder) {
    for (const LiteralSet& path : goals.ran) {
      if (goals.paired.empty()) break;
      LiteralSet fits = compatibility_.fitting(path, path, goals.paired);
      if (!fits.empty()) slots_.push_back({path, path, std::move(fits), slots_.size()});
    }
    ran_ = slots_.size();
  }

  Plan run(double steps_for_proof) {
    fewest_possible_ = still_needed(goals_.open);
    descend(goals_.open);
    last_step_ = work() + finder_.budget().scaled(steps_for_proof);
    while (best_.leeway.size() > fewest_possible_ && !out_of_steps() && finder_.afford(0)) {
      most_added_ = best_.leeway.size() - 1;
      if (!descend(goals_.open) && !out_of_steps()) fewest_possible_ = best_.leeway.size();
    }
    best_.suite.minimal = best_.leeway.size() <= fewest_possible_ &&
                          finder_.searches_abandoned() == abandoned_before_;
    return std::move(best_);
  }

 private:
  static constexpr std::size_t kNew = std::numeric_limits<std::size_t>::max();

  struct Slot {
    LiteralSet edges;
    LiteralSet witness;
    LiteralSet fits;       // the demands that it could still meet
    std::size_t tree = 0;  // the slots that pairs join have one number
  };

  std::uint64_t work() const { return finder_.steps() + steps_; }
  bool out_of_steps() const {
    return most_added_ != kNew && (work() > last_step_ || !finder_.budget().ample());
  }
  std::size_t added() const { return slots_.size() - ran_; }

  bool descend(const LiteralSet& open) {
    if (open.empty()) {
      record();
      return true;
    }
    steps_ += size_ + slots_.size();
    finder_.budget().spend_on_sets(slots_.size() / 2 + (most_added_ == kNew ? 0 : 4 * size_),
                                   size_);
    if (out_of_steps() || (most_added_ != kNew && added() + still_needed(open) > most_added_)) {
      return false;
    }
    const Literal goal = finder_.budget().ample() ? most_constrained(open) : open.front();
    return goals_.paired.has(goal) ? place_pair(goal.condition, open) : place(goal, open);
  }

  void record() {
    best_ = {};
    for (std::size_t slot = ran_; slot < slots_.size(); ++slot) {
      best_.suite.paths.push_back(slots_[slot].witness);
      best_.leeway.push_back(slots_[slot].edges);
    }
  }

  // The least comes first.
  struct Priority {
    bool homeless_pair = false;
    std::size_t homes = 0;
    bool no_rival = false;
    std::size_t companions = 0;  // the open demands that can share its vector

    auto operator<=>(const Priority&) const = default;
  };

  // Pairs come first, and among them those that can use a slot that there is.
  Literal most_constrained(const LiteralSet& open) const {
    std::vector<std::size_t> homes(2 * size_);
    for (const Slot& slot : slots_) {
      if (!slot.fits.intersects(open)) continue;
      for (const Literal demand : slot.fits& open) ++homes[demand.index()];
    }
    const bool pairs_open = open.intersects(goals_.paired);
    Literal chosen;
    std::optional<Priority> least;
    for (const Literal demand : pairs_open ? open& goals_.paired : open) {
      Priority own{.homes = homes[demand.index()]};
      if (pairs_open) {
        own.homes += homes[demand.opposite().index()];
        own.homeless_pair = own.homes == 0;
      } else {
        own.no_rival = !compatibility_.rivals().has(demand);
        own.companions = 1;  // at least itself
        if (least && *least <= own) continue;
        own.companions = (compatibility_.with(demand) & open).size();
        finder_.budget().spend_on_sets(2, size_);
      }
      if (least && *least <= own) continue;
      least = own;
      chosen = demand;
    }
    return chosen;
  }

  // Narrows a slot, or makes one, and closes the single demands that it is then sure to meet.
  std::size_t narrow(std::size_t slot, LiteralSet edges, LiteralSet witness, LiteralSet fits,
                     LiteralSet& open) {
    if (slot == kNew) {
      slot = slots_.size();
      slots_.push_back({.edges = {}, .witness = {}, .fits = goals_.open, .tree = slot});
    }
    Slot& own = slots_[slot];
    fits &= own.fits;
    own.fits = compatibility_.fitting(edges, witness, fits & open);
    for (const Literal demand : own.fits - goals_.paired) {
      if (edges.within(goals_.demand(demand).edges)) open.remove(demand);
    }
    own.edges = std::move(edges);
    own.witness = std::move(witness);
    return slot;
  }

  LiteralSet edges_for(Literal demand, std::size_t slot) const {
    LiteralSet edges = goals_.demand(demand).edges;
    if (slot != kNew) prune(finder_.diagram(), edges &= slots_[slot].edges);
    return edges;
  }

  std::vector<std::size_t> homes_of(Literal demand) const {
    std::vector<std::size_t> homes;
    const std::size_t most = finder_.budget().ample() ? slots_.size() : kHomesInHaste;
    for (std::size_t slot = 0; slot < slots_.size() && homes.size() < most; ++slot) {
      if (slots_[slot].fits.has(demand)) homes.push_back(slot);
    }
    homes.push_back(kNew);
    return homes;
  }

  bool place(Literal demand, const LiteralSet& open) {
    const std::size_t count = slots_.size();
    for (const std::size_t slot : homes_of(demand)) {
      if (slot == kNew && added() >= most_added_) break;
      LiteralSet edges = edges_for(demand, slot);
      std::optional<LiteralSet> witness =
          slot == kNew ? goals_.demand(demand).witness : slots_[slot].witness;
      if (!witness->within(edges)) witness = finder_.find(edges);
      if (!witness) continue;
      Slot before = slot == kNew ? Slot() : slots_[slot];
      LiteralSet rest = open;
      narrow(slot, std::move(edges), std::move(*witness), compatibility_.with(demand), rest);
      const bool done = descend(rest);
      if (slot != kNew) slots_[slot] = std::move(before);
      slots_.resize(count);
      if (done || out_of_steps()) return done;
    }
    return false;
  }

  bool place_pair(std::uint32_t condition, const LiteralSet& open) {
    const std::vector<std::size_t> when_false = homes_of({condition, false});
    const std::vector<std::size_t> when_true = homes_of({condition, true});
    for (std::size_t made = 0; made <= 2 && added() + made <= most_added_; ++made) {
      for (const std::size_t first : when_false) {
        for (const std::size_t second : when_true) {
          const std::size_t makes = (first == kNew ? 1 : 0) + (second == kNew ? 1 : 0);
          // A second pair within one tree would make a cycle: see needed_for_pairs.
          if (makes != made || (made == 0 && slots_[first].tree == slots_[second].tree)) continue;
          if (made == 0 && !finder_.afford(size_ / 2)) continue;
          if (try_each_beginning(condition, {first, second}, open)) return true;
          if (out_of_steps()) return false;
        }
      }
    }
    return false;
  }

  // A pair's two vectors are the same up to its condition, so that part is chosen outright.
  bool try_each_beginning(std::uint32_t condition, std::array<std::size_t, 2> slots,
                          const LiteralSet& open) {
    const TwoPaths edges{edges_for({condition, false}, slots[0]),
                         edges_for({condition, true}, slots[1])};
    std::optional<TwoPaths> pair;
    if (slots[0] == kNew && slots[1] == kNew) {
      pair = {goals_.demand({condition, false}).witness, goals_.demand({condition, true}).witness};
    }
    std::vector<LiteralSet> pending{edges[0] & edges[1]};
    for (; !pending.empty() && !out_of_steps(); pair.reset()) {
      const LiteralSet beginnings = std::move(pending.back());
      pending.pop_back();
      if (!pair) pair = finder_.find(begin_within(edges, beginnings, condition), condition);
      if (!pair) continue;
      split_around(pair->front(), condition, beginnings, pending);
      if (try_pair(condition, slots, begin_within(edges, pair->front(), condition), *pair, open)) {
        return true;
      }
    }
    return false;
  }

  static TwoPaths begin_within(TwoPaths edges, const LiteralSet& beginnings, std::uint32_t end) {
    for (LiteralSet& side : edges) {
      for (const Literal edge : side - beginnings) {
        if (edge.condition < end) side.remove(edge);
      }
    }
    return edges;
  }

  bool try_pair(std::uint32_t condition, std::array<std::size_t, 2> slots, TwoPaths edges,
                const TwoPaths& pair, LiteralSet open) {
    const std::size_t count = slots_.size();
    std::vector<std::size_t> trees(count);
    for (std::size_t slot = 0; slot < count; ++slot) trees[slot] = slots_[slot].tree;
    std::array<Slot, 2> before;
    open.remove_both(condition);
    for (const bool value : {false, true}) {
      std::size_t& slot = slots.at(value);
      if (slot != kNew) before.at(value) = slots_[slot];
      prune(finder_.diagram(), edges.at(value));
      slot = narrow(slot, std::move(edges.at(value)), pair.at(value),
                    compatibility_.with({condition, value}), open);
    }
    const std::size_t kept = slots_[slots[0]].tree;
    const std::size_t joined = slots_[slots[1]].tree;
    for (Slot& slot : slots_) {
      if (slot.tree == joined) slot.tree = kept;
    }
    const bool done = descend(open);
    slots_.resize(count);
    for (const bool value : {false, true}) {
      if (slots.at(value) < count) slots_[slots.at(value)] = std::move(before.at(value));
    }
    for (std::size_t slot = 0; slot < count; ++slot) slots_[slot].tree = trees[slot];
    return done;
  }

  // A lower bound on the slots yet to be made.
  std::size_t still_needed(const LiteralSet& open) const {
    LiteralSet homeless = open;
    for (const Slot& slot : slots_) homeless -= slot.fits;
    const std::size_t rivals = compatibility_.count_rivals(homeless);
    if (!open.intersects(goals_.paired)) return rivals;
    return std::max(rivals, needed_for_pairs(open & goals_.paired, homeless));
  }

  // Take vectors as vertices and one pair for each condition as an edge. That graph is a forest: a
  // cycle would have to cross twice at the first condition where its vectors part. So a group of
  // pairs that can share vectors only with each other, and with t trees so far, needs
  // pairs + 1 - t more vertices.
  std::size_t needed_for_pairs(LiteralSet pairs, const LiteralSet& homeless) const {
    std::vector<LiteralSet> trees(slots_.size(), LiteralSet(size_));
    for (const Slot& slot : slots_) trees[slot.tree] |= slot.fits & pairs;
    LiteralSet loners = homeless - pairs;
    std::size_t needed = 0;
    while (!pairs.empty()) {
      LiteralSet group(size_);
      LiteralSet frontier(size_);
      frontier.add(pairs.front());
      std::size_t tree_count = 0;
      while (!frontier.empty()) {
        group |= frontier;
        LiteralSet next(size_);
        for (const Literal demand : frontier) {
          next |= compatibility_.with(demand);
          next.add(demand.opposite());
        }
        loners -= next;
        tree_count += std::erase_if(trees, [&](const LiteralSet& fits) {
          if (!fits.intersects(frontier)) return false;
          next |= fits;
          return true;
        });
        frontier = (next & pairs) - group;
      }
      const std::size_t vertices = group.size() / 2 + 1;
      needed += std::max(vertices - std::min(vertices, tree_count),
                         compatibility_.count_rivals(group & homeless));
      pairs -= group;
    }
    return needed + compatibility_.count_rivals(loners);
  }

  const Goals& goals_;
  PathFinder& finder_;
  std::size_t size_;
  std::uint64_t abandoned_before_;
  Compatibility compatibility_;
  std::vector<Slot> slots_;  // first the vectors that ran and could be half of a pair
  std::size_t ran_ = 0;
  std::size_t most_added_ = kNew;
  std::size_t fewest_possible_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t last_step_ = 0;
  Plan best_;
};

}  // namespace

Plan find_fewest(const Goals& goals, PathFinder& finder) {
  if (goals.paired.empty()) return SlotSearch(goals, finder).run(kStepsForProof);
  Plan plan = SlotSearch(goals, finder).run(kStepsForProof * kShareBeforeForks);
  if (!plan.suite.minimal) minimise_forks(plan, goals, finder);
  return plan;
}

}  // namespace mcdc::advice
