#include "advice/advice.h"

#include <algorithm>
#include <unordered_map>

#include "advice/analysis.h"
#include "advice/feasibility.h"
#include "notes/encoding.h"
#include "support/terminal.h"

namespace mcdc::advice {
namespace {

// All that a decision's advice depends on. Decisions that differ only in their names have one key.
struct Problem {
  std::string key;
  std::vector<std::string_view> names{""};  // in order of appearance

  Problem(const Decision& decision, const std::vector<const TypedTests*>& forms) {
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
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    names.push_back(name);
    return names.size() - 1;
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
  Solver solver(options.effort);
  return analyse(decision, forms_of(decision), options, solver);
}

std::vector<Advice> advise(std::span<const Decision> decisions, const Options& options) {
  struct Solved {
    std::size_t decision = 0;
    std::vector<std::string_view> names;
  };
  std::unordered_map<std::string, Solved> solved;
  Solver solver(options.effort);
  Progress progress("finding vectors", decisions.size());
  std::vector<Advice> all;
  all.reserve(decisions.size());
  for (const Decision& decision : decisions) {
    progress.advance();
    const std::vector<const TypedTests*> forms = forms_of(decision);
    if (!decision.review.justifications.empty()) {
      all.push_back(analyse(decision, forms, options, solver));
      continue;
    }
    Problem problem(decision, forms);
    const auto [place, is_new] = solved.try_emplace(std::move(problem.key));
    if (is_new) {
      place->second = {all.size(), std::move(problem.names)};
      all.push_back(analyse(decision, forms, options, solver));
    } else {
      rename(all.emplace_back(all[place->second.decision]), place->second.names, problem.names);
    }
  }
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
