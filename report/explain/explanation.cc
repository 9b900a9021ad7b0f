#include "explain/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "explain/gaps.h"
#include "explain/gcov_words.h"
#include "explain/names.h"
#include "explain/ties.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

// Under mcc there can be thousands, and the words for each take as long to read as the vector.
constexpr std::size_t kMostWordedTests = 256;

// Of the gaps that are open, if any are.
std::string headline_of(const Decision& decision, const std::vector<Gap>& all, Criterion criterion,
                        const Names& names) {
  if (all.empty()) return quote(decision.text) + " is covered";
  if (decision.vectors.empty()) return quote(decision.text) + " never ran";
  std::vector<const Gap*> gaps;
  for (const Gap& gap : all) {
    if (!gap.justified) gaps.push_back(&gap);
  }
  if (gaps.empty()) return fmt::format("what {} lacks is justified", quote(decision.text));
  if (gaps.size() == 1) return gaps.front()->headline;

  std::vector<std::uint32_t> conditions;
  conditions.reserve(gaps.size());
  for (const Gap* gap : gaps) conditions.push_back(gap->condition.value());
  conditions.erase(std::unique(conditions.begin(), conditions.end()), conditions.end());
  const bool several = conditions.size() > 1;
  const std::string subject =
      conditions.size() <= 3
          ? names.of(conditions)
          : fmt::format("{} conditions of {}", conditions.size(), quote(decision.text));
  if (criterion == Criterion::unique_cause) return subject + " have no unique-cause pairs";
  const char* const verb = several ? "were" : "was";
  const bool wholly = gaps.size() == 2 * conditions.size();
  const bool alike = std::all_of(gaps.begin(), gaps.end(),
                                 [&](const Gap* gap) { return gap->value == gaps.front()->value; });
  const char* const value = truth(gaps.front()->value.value());
  if (criterion == Criterion::condition) {
    if (wholly || alike)
      return fmt::format("{} {} never {}", subject, verb, wholly ? "evaluated" : value);
    return subject + " did not take both values";
  }
  if (wholly) return fmt::format("{} {} never shown to matter", subject, verb);
  if (alike) return fmt::format("{} were never shown to matter when {}", subject, value);
  return subject + " were not shown to matter both ways";
}

// A number is shown as a character if the decision spells that character.
std::string as_spelled(const std::string& value, const Decision& decision) {
  unsigned code = 0;
  const char* const end = value.data() + value.size();
  if (std::from_chars(value.data(), end, code).ptr != end || code < ' ' || code > '~') return value;
  const std::string character{'\'', static_cast<char>(code), '\''};
  const bool spelled = std::any_of(decision.conditions.begin(), decision.conditions.end(),
                                   [&](const Condition& condition) {
                                     return condition.text.find(character) != std::string::npos;
                                   });
  return spelled && code != '\\' && code != '\'' ? character : value;
}

std::string example_text(const advice::Suggestion& suggestion, const Decision& decision) {
  std::string text;
  for (const advice::ExampleValue& example : suggestion.example) {
    if (!text.empty()) text += ", ";
    text += example.name;
    text += example.value == advice::kNotNull ? " != NULL"
                                              : " = " + as_spelled(example.value, decision);
  }
  return one_line(text);
}

void add_source_notes(const Decision& decision, std::vector<std::string>& notes) {
  for (std::size_t index = 0; index < decision.conditions.size(); ++index) {
    const Condition& condition = decision.conditions[index];
    if (!condition.macro.name.empty()) {
      notes.push_back(fmt::format("{} is {}, from macro {} ({}:{})", label(index),
                                  quote(condition.text), condition.macro.name,
                                  one_line(condition.macro.path), condition.macro.line));
    }
    if (!condition.from_source) {
      notes.push_back(fmt::format("{} is {}, worded from the compiled test and not from the source",
                                  label(index), quote(condition.text)));
    }
  }
  for (const std::string& constant : decision.constants) {
    notes.push_back(quote(constant) + " is constant, so it was left out");
  }
  if (decision.as_optimised) {
    notes.emplace_back("measured as optimised: the compiler may have merged or dropped conditions");
  }
}

void add_pair_notes(const advice::Advice& advice, Criterion criterion, const Names& names,
                    std::vector<std::string>& notes) {
  if (!advice.masking_fallback.empty()) {
    notes.push_back(fmt::format(
        "with no unique-cause pair for {}, the vectors to add give what masking MC/DC can show "
        "instead; that still counts as uncovered",
        names.of(advice.masking_fallback)));
  }
  if (criterion != Criterion::masking) return;
  std::vector<std::uint32_t> masking_only;
  for (std::uint32_t index = 0; index < advice.conditions.size(); ++index) {
    const advice::ConditionAdvice& condition = advice.conditions[index];
    if (condition.unique_cause_impossible && !condition.impossible(false) &&
        !condition.impossible(true)) {
      masking_only.push_back(index);
    }
  }
  if (masking_only.empty()) return;
  notes.push_back(fmt::format("unique-cause MC/DC is impossible for {}; masking MC/DC is not",
                              names.of(masking_only)));
}

void add_limit_notes(const advice::Advice& advice, std::vector<std::string>& notes) {
  if (advice.refuted) {
    notes.emplace_back(
        "a vector ran that the compiled tests seem to rule out (a data race or undefined behaviour "
        "can do that), so nothing is claimed about coupling here");
  }
  if (advice.unknown) {
    notes.emplace_back(
        "unknown: the solver ran out of its budget, so a vector to add may be infeasible; "
        "--effort raises the budget");
  } else if (!advice.minimal) {
    notes.emplace_back(advice.suggested.empty()
                           ? "this decision is too large for vectors to be suggested"
                           : "these vectors are not proved minimal; --effort raises the budget");
  }
}

}  // namespace

Explanation explain(const Decision& decision, const advice::Advice& advice, Criterion criterion) {
  const Names names(decision);
  const Verdict verdict = judge(decision);
  Explanation explanation;
  find_gaps(decision, verdict, advice, criterion, names, explanation);
  explanation.headline = headline_of(decision, explanation.gaps, criterion, names);
  for (const advice::Suggestion& suggestion : advice.suggested) {
    explanation.tests.push_back(explanation.tests.size() < kMostWordedTests
                                    ? names.state(advice::LiteralSet::of(suggestion.values).list())
                                    : "the vector is " + suggestion.values);
    explanation.examples.push_back(example_text(suggestion, decision));
  }
  explanation.warnings = redundancy_warnings(decision, advice, names);
  add_source_notes(decision, explanation.notes);
  add_coupling_notes(advice, names, explanation.notes);
  add_pair_notes(advice, criterion, names, explanation.notes);
  add_gcov_notes(decision, verdict, names, explanation.notes);
  add_limit_notes(advice, explanation.notes);
  return explanation;
}

}  // namespace mcdc::explain
