#include "generate/search/turns.h"

#include <algorithm>

#include "notes/hash.h"

namespace mcdc::generate {
namespace {

// Rescues of one fact from one stop. What stopped a run most likely follows from its last choices.
constexpr unsigned kMostRescues = 2;
constexpr std::size_t kRescuedSteps = 6;

bool is_choice(const Step& step) {
  return step.kind != Step::Kind::check && step.kind != Step::Kind::assumption &&
         step.kind != Step::Kind::wish;
}

}  // namespace

bool Turns::note_path(std::uint64_t prefix, TermId next) {
  return known_.insert(mix(prefix, next)).second;
}

void Turns::offer(const Agenda::Destination& destination, Turn turn, bool is_urgent) {
  if (!agenda_.add(destination, std::move(turn), is_urgent)) {
    cuts_.add(CutKind::patience, "too many paths");
  }
}

std::uint64_t Turns::offer_along(const RunPtr& run, bool is_urgent) {
  std::uint64_t prefix = run->before ? hash_of(*run->before->hidden_after) : 0;
  for (std::size_t at = 0; at < run->steps.size(); ++at) {
    const Step& step = run->steps[at];
    const auto offer_as = [&](Turn::Kind kind) {
      offer({kind, step.site, step.taken, step.toward, step.instead}, {kind, run, at, prefix},
            is_urgent);
    };
    // A wish may have the very term of a branch.
    const std::uint64_t start =
        step.kind == Step::Kind::wish ? mix(prefix, step.instead.first) : prefix;
    const bool is_first = step.kind != Step::Kind::check && note_path(start, step.holds);
    if (is_first && step.kind == Step::Kind::branch) {
      const TermId other = bench_.terms.negation(step.holds);
      if (note_path(prefix, other)) offer_as(Turn::Kind::flip);
    } else if (is_first && step.kind == Step::Kind::pin) {
      pinned_[prefix].push_back(step.holds);
      offer_as(Turn::Kind::repin);
    } else if (is_first && step.kind == Step::Kind::wish && ledger_.wants_any(step.instead)) {
      offer_as(Turn::Kind::wish);
    } else if (is_first && step.kind == Step::Kind::past_bound) {
      cuts_.add(CutKind::limit, "the loop bound", step.site);
    } else if (is_first && step.kind == Step::Kind::anchor && cuts_.empty()) {
      cuts_.add(CutKind::assumption, "the search does not try every value of a pointer");
    }
    if (is_choice(step)) prefix = mix(prefix, step.holds);
  }
  return prefix;
}

void Turns::offer_rescues(const RunPtr& run, Fact wanted) {
  if (++rescues_[{wanted, run->last_site}] > kMostRescues) return;
  std::size_t rescued = 0;
  for (std::size_t at = run->steps.size(); at-- > 0 && rescued < kRescuedSteps;) {
    const Step::Kind kind = run->steps[at].kind;
    if (kind != Step::Kind::branch && kind != Step::Kind::pin) continue;
    offer({Turn::Kind::rescue, {}, false, 0, {wanted, 1}}, {Turn::Kind::rescue, run, at, 0}, false);
    ++rescued;
  }
}

TermId Turns::goal_of(const Turn& turn) {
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
Steered Turns::steer(const Turn& turn, Site site, TermId goal) {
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

RunPtr Turns::take(Agenda::Destination destination, Turn turn, bool is_bold) {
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
    if (cuts_.empty()) cuts_.add(CutKind::assumption, "a run did not go where the solver sent it");
    is_worth_more = true;
  }
  if (is_worth_more && !turn.is_hard) {
    destination.is_hard = turn.is_hard = true;
    offer(destination, std::move(turn), false);
  }
  return run;
}

}  // namespace mcdc::generate
