#include "generate/state/path.h"

namespace mcdc::generate {
namespace {

// Past this the solver is of little use, and each query costs too much to put together.
constexpr std::size_t kMostSteps = 3000;

}  // namespace

Step* Path::add(const Value& test, Step::Kind kind) {
  if (test.term == 0 || !is_symbolic_) return nullptr;
  const TermId holds = test.is_true() ? test.term : terms_.negation(test.term);
  // A branch that a check has settled is still a step: only undefined behaviour turns it.
  if (known_.contains(holds) ||
      !(kind == Step::Kind::check ? checked_ : known_).insert(holds).second)
    return nullptr;
  if (steps_.size() >= kMostSteps) {
    stop_following();
    return nullptr;
  }
  const bool is_choice = kind == Step::Kind::branch || kind == Step::Kind::pin;
  if (is_choice && ++passes_[site] > loop_bound_) kind = Step::Kind::past_bound;
  seal();
  return &steps_.emplace_back(Step{holds, kind, test.is_true(), site, site.block, {}});
}

bool Path::probe(const Value& test, Facts instead) {
  seal();
  if (Step* step = add(test, Step::Kind::branch)) {
    step->instead = instead;
    open_probe_ = step->holds;
  }
  return test.is_true();
}

bool Path::branch(const Value& test, BlockId if_true, BlockId if_false) {
  Step* step = add(test, Step::Kind::branch);
  if (step == nullptr && open_probe_ != 0 && test.term != 0 &&
      open_probe_ == (test.is_true() ? test.term : terms_.negation(test.term))) {
    step = &steps_.back();
  }
  if (step != nullptr) step->toward = test.is_true() ? if_false : if_true;
  seal();
  return test.is_true();
}

Bits Path::pin(const Value& value, Step::Kind kind) {
  if (value.term != 0) add(terms_.equal(value, value.bits), kind);
  return value.bits;
}

void Path::require(const Value& is_defined, std::string_view fault) {
  if (!is_defined.is_true()) {
    throw Stop{Stop::Kind::undefined, std::string(fault), is_symbolic_ ? is_defined.term : 0};
  }
  add(is_defined, Step::Kind::check);
}

void Path::wish(const Value& test, Fact fact) {
  if (test.term == 0 || !is_symbolic_ || passes_[site] > loop_bound_) return;
  seal();
  steps_.push_back({test.term, Step::Kind::wish, false, site, site.block, {fact, 1}});
  if (steps_.size() >= kMostSteps) stop_following();
}

}  // namespace mcdc::generate
