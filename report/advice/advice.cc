#include "advice/advice.h"

#include <algorithm>
#include <unordered_map>

#include "advice/analysis.h"
#include "advice/examples.h"
#include "advice/feasibility.h"
#include "notes/encoding.h"
#include "support/parallel.h"
#include "support/terminal.h"

namespace mcdc::advice {
namespace {

// The solver's example values depend on what it was asked before, so each batch has its own, and
// batches do not depend on the number of threads. Starting one takes as long as 500 problems.
constexpr std::size_t kBatchSize = 2048;

// All that a decision's advice depends on. Decisions that differ only in their names have one key.
struct Problem {
  std::string key;
  std::vector<std::string_view> names;  // in order of appearance

  void describe(const Decision& decision) {
    const std::vector<const TypedTests*> forms = forms_of(decision);
    notes::Writer write;
    write(decision.diagram, decision.vectors.size());
    for (const Vector& vector : decision.vectors) write(vector.values);
    write(forms.size());
    for (const TypedTests* typed : forms) {
      write(typed->tests, typed->terms.size());
      for (const Term& term : typed->terms) {
        write(term.op, term.type, term.left, term.right, term.constant, number_of(term.name));
      }
    }
    key = write.take();
  }

  std::size_t number_of(std::string_view name) {
    if (name.empty()) return 0;
    auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) found = names.insert(found, name);
    return static_cast<std::size_t>(found - names.begin()) + 1;
  }
};

void rename(Advice& advice, const std::vector<std::string_view>& from,
            const std::vector<std::string_view>& to) {
  const auto change = [&](std::string& name) {
    const auto found = std::find(from.begin(), from.end(), name);
    if (found != from.end()) name = to[static_cast<std::size_t>(found - from.begin())];
  };
  for (std::string& name : advice.idle_variables) change(name);
  for (Suggestion& suggestion : advice.suggested) {
    for (ExampleValue& example : suggestion.example) {
      change(example.name);
      change(example.value);
    }
  }
}

}  // namespace

Advice advise(const Decision& decision, const Options& options) {
  return std::move(advise(std::span(&decision, 1), options).front());
}

std::vector<Advice> advise(std::span<const Decision> decisions, const Options& options) {
  const auto for_batches = [&](std::size_t count, const auto& work) {
    const std::size_t batches = (count + kBatchSize - 1) / kBatchSize;
    parallel_for(batches, options.jobs, [&](std::size_t batch) {
      Solver solver(options.effort);
      const std::size_t end = (batch + 1) * count / batches;
      for (std::size_t item = batch * count / batches; item < end; ++item) work(item, solver);
    });
  };
  std::vector<Problem> problems(decisions.size());
  for_batches(decisions.size(), [&](std::size_t index, Solver& /*unused*/) {
    problems[index].describe(decisions[index]);
  });

  std::unordered_map<std::string_view, std::size_t> first_with_key(decisions.size());
  std::vector<std::size_t> originals(decisions.size());
  std::vector<std::size_t> distinct;
  for (std::size_t index = 0; index < decisions.size(); ++index) {
    const bool shareable = decisions[index].review.justifications.empty();
    originals[index] =
        shareable ? first_with_key.try_emplace(problems[index].key, index).first->second : index;
    if (originals[index] == index) distinct.push_back(index);
  }

  std::vector<Advice> all(decisions.size());
  Progress progress("finding vectors", distinct.size());
  for_batches(distinct.size(), [&](std::size_t item, Solver& solver) {
    all[distinct[item]] = analyse(decisions[distinct[item]], options, solver);
    progress.advance();
  });
  for_batches(decisions.size(), [&](std::size_t index, Solver& /*unused*/) {
    const std::size_t original = originals[index];
    if (original != index)
      rename(all[index] = all[original], problems[original].names, problems[index].names);
  });
  for (Advice& advice : all) drop_contradictory_examples(advice);
  return all;
}

std::vector<Vector> suggested_vectors(const Advice& advice) {
  std::vector<Vector> vectors;
  vectors.reserve(advice.suggested.size());
  for (const Suggestion& added : advice.suggested)
    vectors.push_back({added.values, added.result, {}});
  return vectors;
}

std::vector<std::size_t> rank(std::span<const Advice> advice) {
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < advice.size(); ++index) {
    if (!advice[index].suggested.empty()) order.push_back(index);
  }
  std::stable_sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
    const Advice& first = advice[left];
    const Advice& second = advice[right];
    return std::pair(first.gain * second.suggested.size(), first.gain) >
           std::pair(second.gain * first.suggested.size(), second.gain);
  });
  return order;
}

}  // namespace mcdc::advice
