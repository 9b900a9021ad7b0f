#include "generate/search.h"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "generate/agenda.h"
#include "generate/flow.h"
#include "generate/prover.h"
#include "notes/hash.h"
#include "support/terminal.h"

namespace mcdc::generate {
namespace {

// Without progress for this share of its time, or for the least, the search gives up.
constexpr std::uint64_t kPatienceDivisor = 30;
constexpr std::uint64_t kLeastPatience = 3 * kEffortPerSecond;
// Without progress for this long, it asks whether the rest can be reached at all.
constexpr std::uint64_t kEffortBeforeProofs = kEffortPerSecond / 10;
constexpr std::uint64_t kMostProofEffort = 4 * kEffortPerSecond;
constexpr std::size_t kMostTerms = 8'000'000;  // about 600 MB
constexpr std::size_t kMostKeptRuns = 2000;
constexpr unsigned kMostRemediesInARow = 40;
constexpr std::size_t kRescuedSteps = 6;
constexpr std::size_t kMostCallsInATest = 300;

bool is_choice(const Step& step) {
  return step.kind != Step::Kind::check && step.kind != Step::Kind::assumption &&
         step.kind != Step::Kind::wish;
}

std::uint64_t hash_of(const HiddenState& state) {
  std::uint64_t hash = 0;
  for (const auto& [object, cells] : state) {
    hash = mix(hash, object);
    for (const Cell& cell : cells) hash = mix(hash, cell.byte);
  }
  return hash;
}

std::size_t calls_in(const Run& run) { return 1 + (run.before ? calls_in(*run.before) : 0); }

CutKind cut_kind_of(const Stop& stop) {
  if (stop.kind == Stop::Kind::undefined) return CutKind::undefined;
  return stop.kind == Stop::Kind::limit ? CutKind::limit : CutKind::unsupported;
}

class Search {
 public:
  Search(Workbench& bench, const Ledger& known, std::chrono::milliseconds time)
      : bench_(bench),
        findings_{{}, known, {}},
        ledger_(findings_.ledger),
        graph_(bench.subject),
        deadline_(std::chrono::steady_clock::now() + time),
        patience_(std::max(kLeastPatience, static_cast<std::uint64_t>(time.count()) *
                                               (kEffortPerSecond / 1000) / kPatienceDivisor)),
        progress_("searching for tests", bench.objectives.all().size()),
        is_visited_(bench.subject.block_count()) {
    if (bench.is_restricted) cuts_.add(CutKind::restriction, "the limits of --input or --size");
  }

  Findings run() {
    aim();
    pursue(bench_.machine.run({}, nullptr), false);
    while (!ledger_.wanted().empty() && may_go_on()) {
      const auto next = agenda_.take([&](const auto& destination) { return weigh(destination); });
      if (!next) break;
      try_turn(next->first, next->second);
      if (bench_.effort() - last_progress_ > kEffortBeforeProofs) prove_all();
      progress_.advance(0);
    }
    const bool is_exhaustive = cuts_.empty() && stranded_.empty();
    while (is_exhaustive && !ledger_.wanted().empty()) ledger_.refute(*ledger_.wanted().begin());
    prove_all();
    find_causes();
    return std::move(findings_);
  }

 private:
  bool may_go_on() {
    if (has_passed(deadline_)) {
      cuts_.add(CutKind::time, "the time ran out");
    } else if (bench_.terms.size() > kMostTerms) {
      cuts_.add(CutKind::patience, "the search outgrew its memory");
    } else if (bench_.effort() - last_progress_ > patience_) {
      cuts_.add(CutKind::patience, "too many paths");
    } else {
      return true;
    }
    return false;
  }

  bool is_open(std::uint32_t objective) const {
    return !ledger_.is_met(objective) && !ledger_.is_waived(objective) &&
           !ledger_.is_refuted(objective) && bench_.objectives.all()[objective].obstacle.empty();
  }

  // Works out afresh how far each block is from an open objective.
  void aim() {
    std::set<BlockId> targets;
    std::size_t settled = 0;
    for (std::uint32_t index = 0; index < bench_.objectives.all().size(); ++index) {
      if (is_open(index)) {
        for (const BlockId block : bench_.objectives.all()[index].blocks) targets.insert(block);
      } else {
        ++settled;
      }
    }
    distances_ = graph_.to({targets.begin(), targets.end()});
    std::erase_if(stranded_,
                  [&](const auto& entry) { return !ledger_.wanted().contains(entry.first); });
    progress_.advance(settled - std::exchange(settled_, settled));
  }

  std::optional<std::uint64_t> weigh(const Agenda::Destination& destination) const {
    if (ledger_.wants_any({destination.first_fact, destination.fact_count})) return 1;
    if (destination.kind == Turn::Kind::wish || destination.kind == Turn::Kind::rescue) return {};
    if (destination.kind == Turn::Kind::sequel) return 2;
    const std::uint32_t distance = distances_[destination.toward];
    // Only a run that has shown something on its way needs to find a way to finish.
    if (distance == Distances::kNever) {
      if (stranded_.empty()) return {};
      return is_visited_[destination.toward] ? 24 : 4;
    }
    if (!is_visited_[destination.toward]) return 2;
    return (destination.kind == Turn::Kind::repin ? 12 : 4) + std::min(distance, 8U);
  }

  TermId goal_of(const Turn& turn) {
    if (turn.kind == Turn::Kind::remedy) return turn.run->stop->remedy;
    const TermId holds = turn.run->steps[turn.step].holds;
    if (turn.kind == Turn::Kind::wish) return holds;
    Value goal{0, bench_.terms.negation(holds), 0, 1};
    if (turn.kind == Turn::Kind::repin) {
      for (const TermId tried : pinned_[turn.prefix]) {
        if (tried != holds) goal = bench_.terms.both(goal, {0, bench_.terms.negation(tried), 0, 1});
      }
    }
    return goal.term;
  }

  // Nothing if no inputs were found. `is_bold` lets the path before the turn change too.
  RunPtr take_turn(const Turn& turn, Site site, bool is_bold) {
    const TermId goal = goal_of(turn);
    const auto steer = [&](Fidelity fidelity) {
      return bench_.steering.steer(*turn.run, turn.step, goal, fidelity, deadline_);
    };
    Steered steered = steer(Fidelity::exact);
    const bool is_exact = steered.answer == Answer::possible;
    if (steered.answer == Answer::unknown) cuts_.add(CutKind::solver, "the solver gave up", site);
    if (steered.owes_to_check && turn.kind != Turn::Kind::repin) {
      cuts_.add(CutKind::undefined, "only undefined behaviour seems to lead there", site);
    }
    if (steered.owes_to_pin && turn.kind != Turn::Kind::repin) steered = steer(Fidelity::branches);
    if (steered.answer == Answer::impossible && is_bold) steered = steer(Fidelity::none);
    if (steered.answer != Answer::possible) return nullptr;
    RunPtr run = bench_.machine.run(std::move(steered.assignment), turn.run->before);
    const auto is_goal = [&](const Step& step) { return step.holds == goal; };
    if (turn.kind == Turn::Kind::flip &&
        std::none_of(run->steps.begin(), run->steps.end(), is_goal) && is_exact) {
      cuts_.add(CutKind::assumption, "a run did not go where the solver sent it", site);
    }
    return run;
  }

  void try_turn(const Agenda::Destination& destination, const Turn& turn) {
    if (turn.kind == Turn::Kind::sequel) {
      return pursue(bench_.machine.run(turn.run->assignment, turn.run), true);
    }
    const Facts facts{destination.first_fact, destination.fact_count};
    const bool is_promising = ledger_.wants_any(facts) || !is_visited_[destination.toward];
    const bool is_bold = is_promising && std::has_single_bit(++attempts_[destination]);
    if (const RunPtr run = take_turn(turn, destination.site, is_bold)) pursue(run, false);
    if (turn.kind != Turn::Kind::rescue && attempts_[destination] == 2) prove(facts);
  }

  // Learns from a run, and keeps mending it while it shows something new but stops.
  void pursue(RunPtr run, bool is_sequel) {
    bool is_worth_mending = false;
    for (unsigned remedies = 0; run; ++remedies) {
      const bool is_new = note_visits(*run);
      const std::optional<Fact> wanted = first_wanted_fact(*run);
      is_worth_mending = is_worth_mending || is_new || wanted.has_value();
      const std::uint64_t path = add_turns(run, is_new);
      if (!run->approximation.empty()) cuts_.add(CutKind::assumption, run->approximation);
      if (!run->is_followed) cuts_.add(CutKind::limit, "a path too long to follow");
      if (!run->stop) return keep(run, wanted.has_value(), is_sequel);

      note_stop(run, wanted);
      if (run->stop->remedy == 0 || !known_.insert(mix(path, run->stop->remedy)).second) return;
      const Turn remedy{Turn::Kind::remedy, run, run->steps.size(), path};
      if (!is_worth_mending || remedies == kMostRemediesInARow || has_passed(deadline_)) {
        return enqueue({remedy.kind, run->last_site, false, run->last_site.block}, remedy, false);
      }
      run = take_turn(remedy, run->last_site, false);
    }
  }

  std::optional<Fact> first_wanted_fact(const Run& run) const {
    for (const Fact fact : run.facts) {
      if (ledger_.wanted().contains(fact)) return fact;
    }
    return {};
  }

  // Whether the run entered some block for the first time, or more often than any before.
  bool note_visits(const Run& run) {
    bool is_new = false;
    for (const auto& [block, count] : run.visits) {
      if (!is_visited_[block]) note_progress();
      is_visited_[block] = true;
      const std::uint32_t bucket = count <= 8 ? count : 8 + std::bit_width(count);
      is_new =
          visits_.insert(std::uint64_t{block} << 8 | bucket << 1 | (run.stop ? 1 : 0)).second ||
          is_new;
    }
    return is_new;
  }

  void note_progress() {
    if (std::exchange(last_progress_, bench_.effort()) != last_progress_) agenda_.forgive();
  }

  void enqueue(const Agenda::Destination& destination, Turn turn, bool is_urgent) {
    if (!agenda_.add(destination, std::move(turn), is_urgent)) {
      cuts_.add(CutKind::patience, "too many paths");
    }
  }

  // Gives the hash of the run's whole path.
  std::uint64_t add_turns(const RunPtr& run, bool is_urgent) {
    std::uint64_t prefix = run->before ? hash_of(*run->before->hidden_after) : 0;
    for (std::size_t at = 0; at < run->steps.size(); ++at) {
      const Step& step = run->steps[at];
      const auto offer = [&](Turn::Kind kind) {
        enqueue({kind, step.site, step.taken, step.toward, step.instead.first, step.instead.count},
                {kind, run, at, prefix}, is_urgent);
      };
      const bool is_first =
          step.kind != Step::Kind::check && known_.insert(mix(prefix, step.holds)).second;
      if (is_first && step.kind == Step::Kind::branch) {
        if (known_.insert(mix(prefix, bench_.terms.negation(step.holds))).second)
          offer(Turn::Kind::flip);
      } else if (is_first && step.kind == Step::Kind::pin) {
        pinned_[prefix].push_back(step.holds);
        offer(Turn::Kind::repin);
      } else if (is_first && step.kind == Step::Kind::wish && ledger_.wants_any(step.instead)) {
        offer(Turn::Kind::wish);
      } else if (is_first && step.kind == Step::Kind::past_bound) {
        cuts_.add(CutKind::limit, "the loop bound", step.site);
      } else if (is_first && step.kind == Step::Kind::anchor) {
        cuts_.add(CutKind::assumption, "the search does not try every value of a pointer");
      }
      if (is_choice(step)) prefix = mix(prefix, step.holds);
    }
    return prefix;
  }

  void note_stop(const RunPtr& run, std::optional<Fact> wanted) {
    cuts_.add(cut_kind_of(*run->stop), run->stop->cause, run->last_site);
    if (!wanted) return;
    for (const Fact fact : run->facts) {
      if (!ledger_.wanted().contains(fact)) continue;
      stranded_[fact] = {run->stop->cause, bench_.subject.place(run->last_site)};
    }
    // What stopped the run most likely follows from its last choices.
    if (++rescues_[{*wanted, run->last_site}] > 2) return;
    std::size_t rescued = 0;
    for (std::size_t at = run->steps.size(); at-- > 0 && rescued < kRescuedSteps;) {
      const Step::Kind kind = run->steps[at].kind;
      if (kind != Step::Kind::branch && kind != Step::Kind::pin) continue;
      enqueue({Turn::Kind::rescue, {}, false, 0, *wanted, 1}, {Turn::Kind::rescue, run, at, 0},
              false);
      ++rescued;
    }
  }

  void keep(const RunPtr& run, bool is_wanted, bool is_sequel) {
    std::uint64_t facts = 0;
    for (const Fact fact : run->facts) facts = mix(facts, fact);
    if (is_wanted || (findings_.runs.size() < kMostKeptRuns && !kept_.contains(facts))) {
      kept_.insert(facts);
      findings_.runs.push_back(run);
    }
    if (is_wanted) {
      for (const Fact fact : run->facts) ledger_.show(fact);
      note_progress();
      aim();
    }
    if (run->hidden_after && calls_in(*run) < kMostCallsInATest &&
        states_.insert(hash_of(*run->hidden_after)).second) {
      enqueue({Turn::Kind::sequel, {}}, {Turn::Kind::sequel, run}, is_sequel);
    }
  }

  void prove_all() {
    if (!std::exchange(has_tried_all_proofs_, true)) prove({0, bench_.objectives.fact_count()});
  }

  void prove(Facts facts) {
    bool has_refuted = false;
    for (Fact from = facts.first; !has_passed(deadline_);) {
      const auto next = ledger_.wanted().lower_bound(from);
      if (next == ledger_.wanted().end() || *next >= facts.first + facts.count) break;
      const Fact fact = *next;
      from = fact + 1;
      if (!prover_) prover_.emplace(bench_.subject, bench_.objectives);
      if (prover_->effort() > std::max(kMostProofEffort, patience_)) break;
      if (stranded_.contains(fact) || !asked_.insert(fact).second) continue;
      if (prover_->refutes(fact, deadline_)) {
        ledger_.refute(fact);
        has_refuted = true;
      }
    }
    if (has_refuted) aim();
  }

  std::optional<Cause> stranding_of(const Objective& objective) const {
    for (const auto& [fact, cause] : stranded_) {
      for (const Side side : bench_.objectives.sides_of(fact)) {
        if (&bench_.objectives.all()[bench_.objectives.way(side.way).objective] == &objective)
          return cause;
      }
    }
    return {};
  }

  void find_causes() {
    for (std::uint32_t index = 0; index < bench_.objectives.all().size(); ++index) {
      const Objective& objective = bench_.objectives.all()[index];
      if (!objective.obstacle.empty()) {
        findings_.causes[index] = {objective.obstacle};
      } else if (!is_open(index)) {
        continue;
      } else if (const std::optional<Cause> cause = stranding_of(objective)) {
        findings_.causes[index] = {"each run that got there went on to " + cause->what,
                                   cause->where};
      } else {
        findings_.causes[index] = cuts_.blame(bench_.subject, graph_.to(objective.blocks));
      }
    }
  }

  Workbench& bench_;
  Findings findings_;
  Ledger& ledger_;
  Distances graph_;
  Deadline deadline_;
  std::uint64_t patience_;
  Progress progress_;
  std::size_t settled_ = 0;
  std::uint64_t last_progress_ = 0;

  Agenda agenda_;
  Cuts cuts_;
  std::vector<std::uint32_t> distances_;
  std::vector<bool> is_visited_;
  std::unordered_set<std::uint64_t> visits_;
  std::unordered_set<std::uint64_t> known_;  // the hashes of paths that ran or are on the agenda
  std::unordered_map<std::uint64_t, std::vector<TermId>> pinned_;  // by prefix: the values tried
  std::unordered_set<std::uint64_t> kept_;
  std::unordered_set<std::uint64_t> states_;
  std::map<Agenda::Destination, std::uint64_t> attempts_;
  std::map<Fact, Cause> stranded_;  // wanted facts that only runs which then stopped have shown
  std::map<std::pair<Fact, Site>, unsigned> rescues_;

  std::optional<Prover> prover_;
  std::set<Fact> asked_;
  bool has_tried_all_proofs_ = false;
};

}  // namespace

Findings search(Workbench& bench, const Ledger& known, std::chrono::milliseconds time) {
  return Search(bench, known, time).run();
}

}  // namespace mcdc::generate
