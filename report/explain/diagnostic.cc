#include "explain/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "explain/names.h"
#include "review/justified.h"
#include "support/words.h"

namespace mcdc::explain {
namespace {

// More than this, and a decision would push the others off the screen.
constexpr std::size_t kMostRows = 32;

std::string score_of(const review::Tally& tally, Criterion criterion) {
  std::string score = fmt::format("{} {}/{}", title(criterion), tally.covered, tally.total());
  return tally.justified == 0 ? score : fmt::format("{}, {} justified", score, tally.justified);
}

std::string justified_by(const Justification& entry) {
  return fmt::format("justified ({}): {} [{}:{}]", entry.kind_name(), one_line(entry.reason),
                     one_line(entry.origin), entry.origin_line);
}

void print_marked_source(Page& page, const Subject& subject, bool mark_gaps) {
  const Decision& decision = subject.decision;
  std::vector<Mark> marks;
  marks.reserve(decision.conditions.size());
  for (const Condition& condition : decision.conditions) {
    marks.push_back({condition.range, label(marks.size())});
  }
  for (const Gap& gap : subject.explanation.gaps) {
    if (mark_gaps && gap.condition && !gap.justified) marks[*gap.condition].at_fault = true;
  }
  page.excerpt(source_of(subject.report, decision).excerpt, decision.range, marks);
}

// Prints the first `most` of `count` rows.
void print_rows(Page& page, std::size_t count, std::size_t most, const auto& row_at) {
  const std::size_t shown = count <= most + 1 ? count : most;
  for (std::size_t index = 0; index < shown; ++index) page.row(row_at(index));
  if (shown < count) {
    page.line(
        fmt::format("    and {} more; name this line, or use --json, to see all", count - shown),
        Tone::faint);
  }
}

std::string with_tests(std::string remark, const Vector& vector) {
  if (vector.tests.empty()) return remark;
  return remark.append(remark.empty() ? "in " : "; in ").append(listed(vector.tests, "and", 3));
}

// A condition's two outcomes share an entry if little but their values would tell them apart.
bool share_an_entry(const Gap& first, const Gap& second) {
  return std::tie(first.condition, first.reason, first.gcov, first.justification) ==
         std::tie(second.condition, second.reason, second.gcov, second.justification);
}

// It leaves out what would only repeat that the decision never ran.
void print_gaps(Page& page, const std::vector<Gap>& gaps, const Names& names, bool in_full) {
  for (std::size_t index = 0; index < gaps.size(); ++index) {
    const Gap& gap = gaps[index];
    const bool both = index + 1 < gaps.size() && share_an_entry(gap, gaps[index + 1]);
    const Gap& last = both ? gaps[++index] : gap;
    const bool tells_more = !gap.impossible.empty() || !last.impossible.empty() || gap.justified ||
                            (in_full && !gap.gcov.empty());
    if (gap.cause == Cause::never_ran && !tells_more) continue;
    std::string what = gap.condition ? names[*gap.condition] : "";
    if (gap.value && !both) what.append(" when ").append(truth(*gap.value));
    page.tagged("gap", gap.justified ? Tone::note : Tone::gap,
                gap.condition ? what + ": " + gap.reason : gap.reason);
    if (!gap.impossible.empty()) page.under("gap", "impossible: " + gap.impossible);
    if (!last.impossible.empty() && last.impossible != gap.impossible) {
      page.under("gap", "impossible: " + last.impossible);
    }
    if (gap.justified) page.under("gap", justified_by(*gap.justification));
    if (!gap.gcov.empty()) page.under("gap", gap.gcov);
  }
}

void print_pairs(Page& page, const Decision& decision, const std::vector<Vector>& vectors,
                 const Names& names) {
  const Verdict verdict = judge(decision.diagram, vectors);
  const auto side = [&](std::uint32_t index) {
    const Vector& vector = vectors[index];
    const std::string tests = with_tests("", vector);
    return fmt::format("{} gives {}{}", vector.values, truth(vector.result),
                       tests.empty() ? "" : " (" + tests + ')');
  };
  for (std::size_t condition = 0; condition < verdict.conditions.size(); ++condition) {
    const ConditionVerdict& shown = verdict.conditions[condition];
    if (const std::optional<Pair> pair = shown.pair()) {
      page.tagged(
          "pair", Tone::help,
          fmt::format("{}: {}, {} ({})", names[condition], side(pair->when_true),
                      side(pair->when_false), shown.unique_cause ? "unique-cause" : "masking"));
    }
  }
}

void print_notes(Page& page, const Explanation& explanation) {
  for (const std::string& warning : explanation.warnings) {
    page.tagged("warning", Tone::warning, warning);
  }
  for (const std::string& note : explanation.notes) page.tagged("note", Tone::note, note);
}

// The condition that the headline is about, or else the decision.
Position focus_of(const Subject& subject) {
  const std::vector<Gap>& gaps = subject.explanation.gaps;
  const auto open =
      std::find_if(gaps.begin(), gaps.end(), [](const Gap& gap) { return !gap.justified; });
  if (open == gaps.end() || !open->condition || subject.decision.vectors.empty()) {
    return subject.decision.range.begin;
  }
  return subject.decision.conditions[*open->condition].range.begin;
}

}  // namespace

std::string place_of(const std::string& file, const Position& position) {
  return fmt::format("{}:{}:{}", file, position.line, position.column);
}

void print_decision(Page& page, const Subject& subject, bool in_full) {
  const auto& [report, decision, advice, explanation, criterion] = subject;
  const Names names(decision);
  const std::size_t most = in_full ? advice::kMostListedVectors : kMostRows;
  std::string score = score_of(review::tally(decision, judge(decision), criterion), criterion);
  if (!decision.template_name.empty()) score += " in " + one_line(decision.function);
  page.headline(place_of(decision.file, focus_of(subject)), explanation.headline, score);
  print_marked_source(page, subject, true);

  if (!decision.vectors.empty() || !advice.suggested.empty()) page.columns(decision.diagram.size());
  print_rows(page, decision.vectors.size(), most, [&](std::size_t index) {
    const Vector& vector = subject.decision.vectors[index];
    return Row{"ran", vector.values, vector.result,
               with_tests(subject.explanation.remarks[index], vector)};
  });
  print_rows(page, advice.suggested.size(), most, [&](std::size_t index) {
    const advice::Suggestion& added = subject.advice.suggested[index];
    return Row{"add", added.values, added.result, subject.explanation.examples[index], Tone::help};
  });

  print_gaps(page, explanation.gaps, names, in_full);
  if (in_full) print_pairs(page, decision, decision.vectors, names);
  print_notes(page, explanation);
  for (std::size_t index = 0; index < std::min(explanation.tests.size(), most + 1); ++index) {
    page.tagged("help", Tone::help, "add a test where " + explanation.tests[index]);
  }
}

void print_unmeasured(Page& page, const Report& report, const Unmeasured& unmeasured,
                      Criterion criterion) {
  const Justification* entry = review::justification_of_whole(unmeasured.review);
  page.headline(
      place_of(unmeasured.file, unmeasured.range.begin),
      fmt::format("{}{} is unmeasured", unmeasured.whole ? "" : "part of ", quote(unmeasured.text)),
      score_of(review::tally(unmeasured, criterion), criterion));
  page.excerpt(source_of(report, unmeasured).excerpt, unmeasured.range,
               {{unmeasured.range, "", entry == nullptr}});
  page.tagged("gap", entry == nullptr ? Tone::gap : Tone::note, unmeasured.reason);
  if (entry != nullptr) page.under("gap", justified_by(*entry));
}

void print_suite(Page& page, const Subject& subject, bool with_place,
                 std::span<const advice::TruthRow> table) {
  const auto& [report, decision, advice, explanation, criterion] = subject;
  const Names names(decision);
  const std::size_t count = advice.suggested.size();
  const std::string verdict = advice.minimal ? "needs " + counted(count, "vector")
                              : count > 0
                                  ? "gets " + counted(count, "vector") + ", not proved minimal"
                                  : "has too many vectors to list";
  page.headline(with_place ? place_of(decision.file, decision.range.begin) : "",
                quote(decision.text) + ' ' + verdict,
                fmt::format("{} {}/{}", title(criterion), advice.gain,
                            judge(decision).totals[criterion].total));
  print_marked_source(page, subject, false);
  if (count > 0) page.columns(decision.diagram.size());
  for (std::size_t index = 0; index < count; ++index) {
    const advice::Suggestion& added = advice.suggested[index];
    page.row({fmt::format("test {}", index + 1), added.values, added.result,
              explanation.examples[index]});
  }
  if (!table.empty()) page.columns(decision.diagram.size());
  for (std::size_t index = 0; index < table.size(); ++index) {
    const advice::TruthRow& row = table[index];
    page.row({fmt::format("row {}", index + 1), row.values, row.result,
              row.infeasible ? "infeasible" : "", row.infeasible ? Tone::faint : Tone::plain});
  }
  print_pairs(page, decision, advice::suggested_vectors(advice), names);
  std::string_view previous;
  for (const Gap& gap : explanation.gaps) {
    if (gap.impossible.empty() || gap.impossible == previous) continue;
    page.tagged("gap", Tone::gap, "impossible: " + gap.impossible);
    previous = gap.impossible;
  }
  print_notes(page, explanation);
}

void print_ranking(Page& page, const Report& report, std::span<const advice::Advice> advice,
                   Criterion criterion, std::size_t most) {
  const std::vector<std::size_t> order = advice::rank(advice);
  page.line(fmt::format("Decisions by {} gained per added test:", unit(criterion)), Tone::strong);
  page.line("  per test  gained  tests", Tone::faint);
  for (const std::size_t index : std::span(order).first(std::min(most, order.size()))) {
    const Decision& decision = report.decisions[index];
    const std::size_t tests = advice[index].suggested.size();
    page.line(fmt::format(
        "  {:8.1f}  {:6}  {:5}  {}: {}",
        static_cast<double>(advice[index].gain) / static_cast<double>(tests), advice[index].gain,
        tests, one_line(place_of(decision.file, decision.range.begin)), quote(decision.text)));
  }
  if (order.size() > most) {
    page.line(fmt::format("  and {} more; --rank lists all", order.size() - most), Tone::faint);
  }
}

}  // namespace mcdc::explain
