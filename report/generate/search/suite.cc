#include "generate/search/suite.h"

#include <algorithm>
#include <set>
#include <utility>

#include "generate/search/simpler.h"

namespace mcdc::generate {
namespace {

// Fewer and plainer tests are a nicety, so neither may take long.
constexpr std::uint64_t kMostMergingEffort = kEffortPerSecond / 2;
constexpr std::uint64_t kMostSimplifyingEffort = kEffortPerSecond / 5;  // for each test
// Plainer values may make a test this much longer.
constexpr std::uint64_t kSpareInstructions = 1000;
// Turns tried to make one test do the work of others.
constexpr unsigned kMostTriesPerTest = 100;
// Reaching another vector may take several turns, with no gain until the last.
constexpr unsigned kMostTurnsWithoutGain = 3;

// The sides of the ways that the tests are to show.
using Goals = std::set<Side>;

class SuiteBuilder {
 public:
  SuiteBuilder(Workbench& bench, const Ledger& known, const Findings& findings, Deadline deadline)
      : bench_(bench),
        objectives_(bench.objectives),
        known_(known),
        found_(findings.ledger),
        pool_(findings.runs),
        deadline_(deadline),
        merging_limit_(bench.effort() + kMostMergingEffort) {
    choose_goals();
  }

  std::vector<RunPtr> build() {
    std::vector<RunPtr> tests = cover(false);
    if (std::vector<RunPtr> merged = cover(true); merged.size() < tests.size())
      tests = std::move(merged);
    for (std::size_t at = 0; at < tests.size(); ++at) {
      tests[at] = simplify(tests[at], own_goals(tests, at));
    }
    drop_redundant(tests);
    std::stable_sort(tests.begin(), tests.end(),
                     [](const RunPtr& a, const RunPtr& b) { return a->facts < b->facts; });
    return tests;
  }

 private:
  // Of a condition's pairs, the best is the one whose vectors serve other conditions too.
  void choose_goals() {
    Ledger chosen = known_;
    for (auto index = static_cast<std::uint32_t>(objectives_.all().size()); index-- > 0;) {
      if (!found_.is_met(index) || !known_.needs_test(index)) continue;
      std::optional<std::uint32_t> best;
      for (const std::uint32_t way : objectives_.all()[index].ways) {
        const bool is_found = shown_sides(found_, way) == objectives_.way(way).sides.size();
        if (is_found && (!best || shown_sides(chosen, way) > shown_sides(chosen, *best)))
          best = way;
      }
      const Way& way = objectives_.way(best.value_or(0));
      for (std::uint32_t at = 0; best && at < way.sides.size(); ++at) {
        const Side side{*best, at};
        if (!known_.is_shown(side)) goals_.insert(side);
        if (way.sides.size() == 1 || chosen.is_shown(side)) continue;
        chosen.show(*std::find_if(way.sides[at].begin(), way.sides[at].end(),
                                  [&](Fact fact) { return found_.is_shown(fact); }));
      }
    }
  }

  std::size_t shown_sides(const Ledger& ledger, std::uint32_t way) const {
    std::size_t count = 0;
    for (std::uint32_t side = 0; side < objectives_.way(way).sides.size(); ++side) {
      count += ledger.is_shown(Side{way, side}) ? 1 : 0;
    }
    return count;
  }

  Goals shown_by(const Run& run, const Goals& among) const {
    Goals shown;
    for (const Fact fact : run.facts) {
      for (const Side side : objectives_.sides_of(fact)) {
        if (among.contains(side)) shown.insert(side);
      }
    }
    return shown;
  }

  Goals own_goals(const std::vector<RunPtr>& tests, std::size_t index) const {
    Goals own = shown_by(*tests[index], goals_);
    for (std::size_t other = 0; other < tests.size() && !own.empty(); ++other) {
      if (other == index) continue;
      for (const Side side : shown_by(*tests[other], own)) own.erase(side);
    }
    return own;
  }

  void drop_redundant(std::vector<RunPtr>& tests) const {
    for (std::size_t at = tests.size(); at-- > 0;) {
      if (own_goals(tests, at).empty())
        tests.erase(tests.begin() + static_cast<std::ptrdiff_t>(at));
    }
  }

  // Greedy, from the goal that the fewest runs show: it leaves the least choice.
  std::vector<RunPtr> cover(bool merges) {
    std::map<Side, std::vector<RunPtr>> showing;
    for (const RunPtr& run : pool_) {
      for (const Side side : shown_by(*run, goals_)) showing[side].push_back(run);
    }
    std::vector<RunPtr> tests;
    for (Goals open = goals_; !open.empty();) {
      const Side rarest = *std::min_element(open.begin(), open.end(), [&](Side a, Side b) {
        return showing[a].size() < showing[b].size();
      });
      RunPtr best;
      std::size_t most = 0;
      for (const RunPtr& run : showing[rarest]) {
        const std::size_t gain = shown_by(*run, open).size();
        if (gain > most || (gain == most && run->instructions < best->instructions)) {
          best = run;
          most = gain;
        }
      }
      if (merges) best = enrich(best, rarest, open);
      for (const Side side : shown_by(*best, open)) open.erase(side);
      tests.push_back(std::move(best));
    }
    drop_redundant(tests);
    return tests;
  }

  // Turns the run's other decisions toward open goals, so that one test does the work of several.
  RunPtr enrich(RunPtr run, Side kept, const Goals& open) {
    std::set<Fact> useful;
    for (const Side side : open) {
      const std::vector<Fact>& facts = objectives_.way(side.way).sides[side.side];
      useful.insert(facts.begin(), facts.end());
    }
    unsigned tries = 0;
    std::size_t most = shown_by(*run, open).size();
    const auto improve = [&](const auto& self, const RunPtr& from, std::size_t first,
                             unsigned turns) -> RunPtr {
      for (std::size_t at = first; at < from->steps.size(); ++at) {
        const Step& step = from->steps[at];
        if (!step.instead.has_any_of(useful)) continue;
        if (++tries > kMostTriesPerTest || bench_.effort() > merging_limit_) break;
        const TermId goal =
            step.kind == Step::Kind::wish ? step.holds : bench_.terms.negation(step.holds);
        Steered steered =
            bench_.steering.steer(*from, at, goal, Fidelity::exact, Means::guesses, deadline_);
        if (steered.answer != Answer::possible || has_passed(deadline_)) continue;
        RunPtr other = bench_.machine.run(std::move(steered.assignment), from->before);
        const Goals shown = shown_by(*other, open);
        if (!other->stop && shown.size() > most && shown.contains(kept)) {
          most = shown.size();
          return other;
        }
        if (turns == 1 || step.kind == Step::Kind::wish) continue;
        if (RunPtr better = self(self, other, at + 1, turns - 1)) return better;
      }
      return nullptr;
    };
    for (unsigned turns = 1; turns <= kMostTurnsWithoutGain; ++turns) {
      while (RunPtr better = improve(improve, run, 0, turns)) run = std::move(better);
    }
    return run;
  }

  // Null unless the calls make a test that shows `needed`.
  RunPtr replay(const std::vector<Assignment>& calls, const Goals& needed,
                std::uint64_t most_instructions) {
    RunPtr last;
    for (const Assignment& call : calls) {
      if (last && !last->hidden_after) return nullptr;
      last = bench_.machine.run_concretely(call, last, most_instructions);
      if (last->stop) return nullptr;
    }
    return shown_by(*last, needed).size() == needed.size() ? last : nullptr;
  }

  RunPtr simplify(RunPtr test, const Goals& needed) {
    const std::uint64_t limit = bench_.effort() + kMostSimplifyingEffort;
    std::vector<Assignment> calls;
    std::uint64_t most_instructions = kSpareInstructions;
    for (const Run* call : calls_of(*test)) {
      most_instructions += call->instructions;
      Assignment& read = calls.emplace_back();
      for (const VariableId id : call->reads)
        read[id] = bench_.inputs.value_of(id, call->assignment);
    }
    const auto accept = [&](const std::vector<Assignment>& changed) {
      const RunPtr run = bench_.effort() < limit && !has_passed(deadline_)
                             ? replay(changed, needed, most_instructions)
                             : nullptr;
      if (run) test = run;
      return run != nullptr;
    };
    for (std::size_t at = calls.size() - 1; at-- > 0;) {
      std::vector<Assignment> fewer = calls;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
      if (accept(fewer)) calls = std::move(fewer);
    }
    // One input may be large only because another was, hence two rounds.
    for (int round = 0; round < 2; ++round) {
      for (Assignment& call : calls) {
        for (auto& entry : call) {
          Bits& value = entry.second;
          value = simplest_value(bench_.inputs, bench_.inputs.variable(entry.first), value,
                                 [&](Bits other) {
                                   const Bits before = std::exchange(value, other);
                                   const bool is_accepted = accept(calls);
                                   value = before;
                                   return is_accepted;
                                 });
        }
      }
    }
    const RunPtr simplest = replay(calls, needed, most_instructions);
    return simplest ? simplest : test;
  }

  Workbench& bench_;
  const Objectives& objectives_;
  const Ledger& known_;
  const Ledger& found_;
  const std::vector<RunPtr>& pool_;
  Deadline deadline_;
  std::uint64_t merging_limit_;
  Goals goals_;
};

}  // namespace

std::vector<RunPtr> choose_tests(Workbench& bench, const Ledger& known, const Findings& findings,
                                 Deadline deadline) {
  return SuiteBuilder(bench, known, findings, deadline).build();
}

}  // namespace mcdc::generate
