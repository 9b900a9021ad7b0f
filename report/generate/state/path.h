// What the inputs must satisfy for a run to go the way it did.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "generate/objectives/facts.h"
#include "generate/subject.h"
#include "generate/terms/terms.h"

namespace mcdc::generate {

struct Step {
  enum class Kind : std::uint8_t {
    branch,
    past_bound,  // a branch that was met more often than the loop bound allows
    pin,         // an index or a length is taken at its value in this run
    anchor,      // so is an input pointer; the search never varies that for its own sake
    check,       // no undefined behaviour
    assumption,  // an input is one that a test can and may set
    wish,        // the only kind that does not hold: it would show the facts `instead`
  };

  TermId holds = 0;
  Kind kind = Kind::branch;
  bool taken = false;
  Site site;
  BlockId toward = 0;  // where the run would be with the other value
  Facts instead;       // the vectors that begin with the other value
};

// Thrown to end a run that cannot be a test.
struct Stop {
  enum class Kind : std::uint8_t { undefined, unsupported, limit };

  Kind kind = Kind::undefined;
  std::string cause;
  TermId remedy = 0;  // what the inputs should have satisfied, if they matter
};

class Path {
 public:
  Path(Terms& terms, unsigned loop_bound, bool is_symbolic)
      : terms_(terms), loop_bound_(loop_bound), is_symbolic_(is_symbolic) {}

  Site site;

  // False once the run is too long to follow with terms.
  bool is_symbolic() const { return is_symbolic_; }
  void stop_following() { is_symbolic_ = false; }

  bool branch(const Value& test) { return probe(test, {}); }
  bool branch(const Value& test, BlockId if_true, BlockId if_false);
  bool probe(const Value& test, Facts instead);
  // A call or another decision comes between the last probe and whatever branch follows.
  void seal() { open_probe_ = 0; }

  Bits pin(const Value& value, Step::Kind kind = Step::Kind::pin);
  void require(const Value& is_defined, std::string_view fault);
  void assume(const Value& test) { add(test, Step::Kind::assumption); }
  void wish(const Value& test, Fact fact);

  // The search sees less than the function can do, so it proves nothing.
  void approximate(std::string_view how) { approximation_ = how; }
  const std::string& approximation() const { return approximation_; }

  std::size_t size() const { return steps_.size(); }
  std::vector<Step> take_steps() { return std::move(steps_); }

 private:
  Step* add(const Value& test, Step::Kind kind);

  Terms& terms_;
  unsigned loop_bound_;
  bool is_symbolic_;
  std::vector<Step> steps_;
  std::unordered_set<TermId> known_;
  std::unordered_set<TermId> checked_;
  std::map<Site, unsigned> passes_;
  TermId open_probe_ = 0;  // the test of the last step, if that is a probe
  std::string approximation_;
};

}  // namespace mcdc::generate
