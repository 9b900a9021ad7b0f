#include "generate/search.h"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "generate/agenda.h"
#include "generate/flow.h"
#include "generate/mutation.h"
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

constexpr std::size_t kMostTerms = 8'000'000;  // about 600 MB
constexpr std::size_t kMostKeptRuns = 2000;
constexpr unsigned kMostRemediesInARow = 2;  // at one place
// A costly turn counts as several tries of its queue.
constexpr std::uint64_t kEffortPerTry = kEffortPerSecond / 200;
constexpr std::uint64_t kHardTurnFactor = 12;
// Mutation gets a third of the effort after this much. A mutant may not run far longer than its
// parent.
constexpr std::uint64_t kEffortBeforeMutation = kEffortPerSecond / 50;
constexpr std::uint64_t kLeastMutantInstructions = 10'000;
constexpr std::size_t kFewSteps = 64;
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

// A block with how often a run entered it, roughly, and whether that run stopped.
std::uint64_t visit_key(const Run& run, std::pair<BlockId, std::uint32_t> visit) {
  const auto [block, count] = visit;
  if (run.stop) return std::uint64_t{block} << 8;
  return std::uint64_t{block} << 8 | (count <= 8 ? count : 8 + std::bit_width(count));
}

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
        mutator_(bench.subject, bench.inputs),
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
      if (3 * mutation_effort_ + kEffortBeforeMutation < bench_.effort() && !cuts_.empty()) {
        try_mutation();
        continue;
      }
      const auto next = agenda_.take([&](const Agenda::Destination& destination) {
        const std::optional<std::uint64_t> weight = weigh(destination);
        return weight && destination.is_hard ? *weight * kHardTurnFactor : weight;
      });
      const bool is_stuck = !next || bench_.effort() - last_progress_ > kEffortPerSecond;
      const bool has_gone_further = is_stuck && try_longer_runs();
      if (!next && has_gone_further) continue;
      if (!next) break;
      try_turn(next->first, next->second);
      prove_if_stalled();
      progress_.advance(0);
    }
    const bool is_exhaustive = cuts_.empty() && stranded_.empty();
    while (is_exhaustive && !ledger_.wanted().empty()) ledger_.refute(*ledger_.wanted().begin());
    for (const bool may_take_long : {false, true})
      prove({0, bench_.objectives.fact_count()}, may_take_long, bench_.effort() + patience_);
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

  // While the search may still end as a proof, each turn needs an exact answer. After that, any
  // inputs that get there will do, and those that need no solver come first.
  Steered steer(const Turn& turn, Site site, TermId goal) {
    const auto attempt = [&](Fidelity fidelity, Means means) {
      return bench_.steering.steer(*turn.run, turn.step, goal, fidelity, means, deadline_);
    };
    const Means means = turn.is_hard ? Means::long_query : Means::short_query;
    if (cuts_.empty() || turn.kind == Turn::Kind::repin) {
      Steered exact = attempt(Fidelity::exact, means);
      if (exact.owes_to_check) {
        cuts_.add(CutKind::undefined, "only undefined behaviour seems to lead there", site);
      }
      return exact;
    }
    Steered steered = attempt(Fidelity::exact, Means::guesses);
    if (steered.answer == Answer::possible) return steered;
    steered = attempt(Fidelity::branches, means);
    // Moving an index or a pointer may have changed what the run reads.
    if (steered.answer == Answer::possible && turn.is_hard) {
      Steered exact = attempt(Fidelity::exact, means);
      if (exact.answer == Answer::possible) return exact;
    }
    return steered;
  }

  // Nothing if no inputs were found. `is_bold` lets the path before the turn change too.
  RunPtr take_turn(Agenda::Destination destination, Turn turn, bool is_bold) {
    const TermId goal = goal_of(turn);
    Steered steered = steer(turn, destination.site, goal);
    if (steered.answer == Answer::unknown && turn.is_hard) {
      cuts_.add(CutKind::solver, "the solver gave up", destination.site);
    }
    bool is_worth_more = steered.answer == Answer::unknown;
    const bool should_arrive = steered.answer == Answer::possible && turn.kind == Turn::Kind::flip;
    if (steered.answer != Answer::possible && is_bold) {
      steered = bench_.steering.steer(*turn.run, turn.step, goal, Fidelity::none, Means::guesses,
                                      deadline_);
    }
    RunPtr run;
    if (steered.answer == Answer::possible)
      run = bench_.machine.run(std::move(steered.assignment), turn.run->before);
    const auto is_goal = [&](const Step& step) { return step.holds == goal; };
    if (should_arrive && std::none_of(run->steps.begin(), run->steps.end(), is_goal)) {
      if (cuts_.empty())
        cuts_.add(CutKind::assumption, "a run did not go where the solver sent it");
      is_worth_more = true;
    }
    if (is_worth_more && !turn.is_hard) {
      destination.is_hard = turn.is_hard = true;
      enqueue(destination, std::move(turn), false);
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
    const std::uint64_t start = bench_.effort();
    if (const RunPtr run = take_turn(destination, turn, is_bold)) pursue(run, false);
    agenda_.charge(destination, (bench_.effort() - start) / kEffortPerTry);
    if (turn.kind != Turn::Kind::rescue && attempts_[destination] == 2)
      prove(facts, false, kEffortBeforeProofs + bench_.effort() / 4);
  }

  // A run that seemed endless may only have been in a long loop with a fixed count.
  bool try_longer_runs() {
    if (!longest_ || std::exchange(has_tried_longer_runs_, true) ||
        !bench_.machine.make_room_for(*longest_))
      return false;
    pursue(bench_.machine.run(longest_->assignment, longest_->before), false);
    return true;
  }

  void try_mutation() {
    const std::uint64_t start = bench_.effort();
    const RunPtr parent = mutator_.pick();
    const RunPtr run =
        bench_.machine.run_concretely(mutator_.mutate(*parent), parent->before,
                                      kLeastMutantInstructions + 2 * parent->instructions);
    mutation_effort_ += bench_.effort() - start;
    const bool is_cut_short = run->stop && run->stop->kind == Stop::Kind::limit;
    const auto is_new = [&](const auto& visit) {
      return !visits_.contains(visit_key(*run, visit));
    };
    const std::optional<Fact> wanted = first_wanted_fact(*run);
    if (!is_cut_short && ((wanted && (!run->stop || !stranded_.contains(*wanted))) ||
                          std::any_of(run->visits.begin(), run->visits.end(), is_new))) {
      pursue(bench_.machine.run(run->assignment, run->before), false);
    }
  }

  // Learns from a run, and keeps mending it while it shows something new but stops.
  void pursue(RunPtr run, bool is_sequel) {
    bool is_worth_mending = false;
    std::map<Site, unsigned> remedies;
    while (run) {
      const bool is_new = note_visits(*run);
      const std::optional<Fact> wanted = first_wanted_fact(*run);
      is_worth_mending = is_worth_mending || is_new || wanted.has_value();
      const bool is_endless = run->stop && run->stop->kind == Stop::Kind::limit;
      if ((is_new || (wanted && !run->stop)) && (!is_endless || !mutator_.has_runs()))
        mutator_.add(run);
      if (!run->approximation.empty()) cuts_.add(CutKind::assumption, run->approximation);
      const std::uint64_t path = add_turns(run, is_new && !is_endless);
      if (is_endless && wanted && !longest_ && run->steps.size() < kFewSteps) longest_ = run;
      if (!run->is_followed) cuts_.add(CutKind::limit, "a path too long to follow");
      if (!run->stop) return keep(run, wanted.has_value(), is_sequel);

      note_stop(run, wanted);
      if (run->stop->remedy == 0 || !known_.insert(mix(path, run->stop->remedy)).second) return;
      const Turn remedy{Turn::Kind::remedy, run, run->steps.size(), path};
      const Agenda::Destination destination{remedy.kind, run->last_site, false,
                                            run->last_site.block};
      if (!is_worth_mending || ++remedies[run->last_site] > kMostRemediesInARow ||
          has_passed(deadline_)) {
        return enqueue(destination, remedy, false);
      }
      run = take_turn(destination, remedy, false);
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
    for (const auto& visit : run.visits) {
      if (!is_visited_[visit.first]) note_progress();
      is_visited_[visit.first] = true;
      is_new = visits_.insert(visit_key(run, visit)).second || is_new;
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
      // A wish may have the very term of a branch.
      const std::uint64_t start =
          step.kind == Step::Kind::wish ? mix(prefix, step.instead.first) : prefix;
      const bool is_first =
          step.kind != Step::Kind::check && known_.insert(mix(start, step.holds)).second;
      if (is_first && step.kind == Step::Kind::branch) {
        const TermId other = bench_.terms.negation(step.holds);
        if (known_.insert(mix(prefix, other)).second) offer(Turn::Kind::flip);
      } else if (is_first && step.kind == Step::Kind::pin) {
        pinned_[prefix].push_back(step.holds);
        offer(Turn::Kind::repin);
      } else if (is_first && step.kind == Step::Kind::wish && ledger_.wants_any(step.instead)) {
        offer(Turn::Kind::wish);
      } else if (is_first && step.kind == Step::Kind::past_bound) {
        cuts_.add(CutKind::limit, "the loop bound", step.site);
      } else if (is_first && step.kind == Step::Kind::anchor && cuts_.empty()) {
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

  // The longer nothing is found, the more it spends on proofs.
  void prove_if_stalled() {
    const std::uint64_t stalled = bench_.effort() - last_progress_;
    if (stalled < kEffortBeforeProofs) return;
    const Facts all{0, bench_.objectives.fact_count()};
    const std::uint64_t budget = (bench_.effort() - kEffortBeforeProofs) / 4;
    prove(all, false, budget);
    if (stalled > kEffortPerSecond) prove(all, true, budget);
  }

  void prove(Facts facts, bool may_take_long, std::uint64_t budget) {
    bool has_refuted = false;
    std::set<Fact>& asked = asked_.at(may_take_long ? 1 : 0);
    for (Fact from = facts.first; !prover_ || prover_->effort() <= budget;) {
      const auto next = ledger_.wanted().lower_bound(from);
      if (next == ledger_.wanted().end() || *next >= facts.first + facts.count) break;
      const Fact fact = *next;
      from = fact + 1;
      if (stranded_.contains(fact) || !asked.insert(fact).second || has_passed(deadline_)) continue;
      if (!prover_) prover_.emplace(bench_.subject, bench_.objectives);
      const Answer answer = prover_->ask(fact, may_take_long, deadline_);
      if (answer != Answer::unknown) asked_.back().insert(fact);
      if (answer == Answer::impossible) ledger_.refute(fact);
      has_refuted = has_refuted || answer == Answer::impossible;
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
  Mutator mutator_;
  RunPtr longest_;  // cut short, although the inputs hardly steered it
  bool has_tried_longer_runs_ = false;
  std::uint64_t mutation_effort_ = 0;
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
  std::array<std::set<Fact>, 2> asked_;  // with a short query, and with a long one
};

}  // namespace

Findings search(Workbench& bench, const Ledger& known, std::chrono::milliseconds time) {
  return Search(bench, known, time).run();
}

}  // namespace mcdc::generate
