#include "generate/search/search.h"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_set>
#include <utility>

#include "generate/proof/prover.h"
#include "generate/search/agenda.h"
#include "generate/search/distances.h"
#include "generate/search/mutation.h"
#include "generate/search/turns.h"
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
// Runs that show nothing new only widen the choice of tests, and each costs memory.
constexpr std::size_t kMostKeptRuns = 2000;
// At one place. Further remedies wait on the agenda, so that a loop cannot hold up the search.
constexpr unsigned kMostRemediesInARow = 2;
// A costly turn counts as several tries of its queue.
constexpr std::uint64_t kEffortPerTry = kEffortPerSecond / 200;
// A turn that needs a long query waits this many times as long.
constexpr std::uint64_t kHardTurnFactor = 12;
// Mutation gets a third of the effort after this much. A mutant may not run far longer than its
// parent.
constexpr std::uint64_t kEffortBeforeMutation = kEffortPerSecond / 50;
constexpr std::uint64_t kLeastMutantInstructions = 10'000;
// An endless run with fewer steps is hardly steered by its inputs, so it may be a delay loop.
constexpr std::size_t kFewSteps = 64;
// Enough for a `static` counter of one byte to wrap around.
constexpr std::size_t kMostCallsInATest = 300;

// A block with how often a run entered it, roughly, and whether that run stopped.
std::uint64_t visit_key(const Run& run, Visit visit) {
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
      if (next) {
        try_turn(next->destination, next->turn);
        prove_if_stalled();
      } else if (!has_gone_further) {
        break;
      }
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
    return ledger_.needs_test(objective) && !ledger_.is_refuted(objective) &&
           bench_.objectives.all()[objective].obstacle.empty();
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

  // A wanted fact comes first, then a block that no run has entered, then what is near an
  // objective.
  std::optional<std::uint64_t> weigh(const Agenda::Destination& destination) const {
    if (ledger_.wants_any(destination.facts)) return 1;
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

  void try_turn(const Agenda::Destination& destination, const Turn& turn) {
    if (turn.kind == Turn::Kind::sequel) {
      return pursue(bench_.machine.run(turn.run->assignment, turn.run), true);
    }
    const bool is_promising =
        ledger_.wants_any(destination.facts) || !is_visited_[destination.toward];
    const bool is_bold = is_promising && std::has_single_bit(++attempts_[destination]);
    const std::uint64_t start = bench_.effort();
    if (const RunPtr run = turns_.take(destination, turn, is_bold)) pursue(run, false);
    agenda_.charge(destination, (bench_.effort() - start) / kEffortPerTry);
    if (turn.kind != Turn::Kind::rescue && attempts_[destination] == 2)
      prove(destination.facts, false, kEffortBeforeProofs + bench_.effort() / 4);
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
      const std::uint64_t path = turns_.offer_along(run, is_new && !is_endless);
      if (is_endless && wanted && !longest_ && run->steps.size() < kFewSteps) longest_ = run;
      if (!run->is_followed) cuts_.add(CutKind::limit, "a path too long to follow");
      if (!run->stop) return keep(run, wanted.has_value(), is_sequel);

      note_stop(run, wanted);
      if (run->stop->remedy == 0 || !turns_.note_path(path, run->stop->remedy)) return;
      const Turn remedy{Turn::Kind::remedy, run, run->steps.size(), path};
      const Agenda::Destination destination{remedy.kind, run->last_site, false,
                                            run->last_site.block};
      if (!is_worth_mending || ++remedies[run->last_site] > kMostRemediesInARow ||
          has_passed(deadline_)) {
        return turns_.offer(destination, remedy, false);
      }
      run = turns_.take(destination, remedy, false);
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
      if (!is_visited_[visit.block]) note_progress();
      is_visited_[visit.block] = true;
      is_new = visits_.insert(visit_key(run, visit)).second || is_new;
    }
    return is_new;
  }

  void note_progress() {
    if (std::exchange(last_progress_, bench_.effort()) != last_progress_) agenda_.forgive();
  }

  void note_stop(const RunPtr& run, std::optional<Fact> wanted) {
    cuts_.add(cut_kind_of(*run->stop), run->stop->cause, run->last_site);
    if (!wanted) return;
    for (const Fact fact : run->facts) {
      if (!ledger_.wanted().contains(fact)) continue;
      stranded_[fact] = {run->stop->cause, bench_.subject.place(run->last_site)};
    }
    turns_.offer_rescues(run, *wanted);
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
    if (run->hidden_after && calls_of(*run).size() < kMostCallsInATest &&
        states_.insert(hash_of(*run->hidden_after)).second) {
      turns_.offer({Turn::Kind::sequel, {}}, {Turn::Kind::sequel, run}, is_sequel);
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
    std::set<Fact>& asked = may_take_long ? asked_at_length_ : asked_briefly_;
    for (Fact from = facts.first; !prover_ || prover_->effort() <= budget;) {
      const auto next = ledger_.wanted().lower_bound(from);
      if (next == ledger_.wanted().end() || !facts.contains(*next)) break;
      const Fact fact = *next;
      from = fact + 1;
      if (stranded_.contains(fact) || !asked.insert(fact).second || has_passed(deadline_)) continue;
      if (!prover_) prover_.emplace(bench_.subject, bench_.objectives);
      const Answer answer = prover_->ask(fact, may_take_long, deadline_);
      if (answer != Answer::unknown) asked_at_length_.insert(fact);
      if (answer == Answer::impossible) ledger_.refute(fact);
      has_refuted = has_refuted || answer == Answer::impossible;
    }
    if (has_refuted) aim();
  }

  std::optional<Cause> stranding_of(std::uint32_t objective) const {
    for (const auto& [fact, cause] : stranded_) {
      for (const Side side : bench_.objectives.sides_of(fact)) {
        if (bench_.objectives.way(side.way).objective == objective) return cause;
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
      } else if (const std::optional<Cause> cause = stranding_of(index)) {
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
  Turns turns_{bench_, ledger_, agenda_, cuts_, deadline_};
  std::vector<std::uint32_t> distances_;
  std::vector<bool> is_visited_;
  std::unordered_set<std::uint64_t> visits_;
  std::unordered_set<std::uint64_t> kept_;
  std::unordered_set<std::uint64_t> states_;
  std::map<Agenda::Destination, std::uint64_t> attempts_;
  std::map<Fact, Cause> stranded_;  // wanted facts that only runs which then stopped have shown

  std::optional<Prover> prover_;
  std::set<Fact> asked_briefly_;
  std::set<Fact> asked_at_length_;  // or answered already
};

}  // namespace

Findings search(Workbench& bench, const Ledger& known, std::chrono::milliseconds time) {
  return Search(bench, known, time).run();
}

}  // namespace mcdc::generate
