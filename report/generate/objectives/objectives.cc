#include "generate/objectives/objectives.h"

#include <fmt/core.h>

#include <algorithm>

#include "criteria/masking.h"

namespace mcdc::generate {
std::string_view name(Objective::Kind kind) {
  if (kind <= Objective::Kind::mcc) return mcdc::name(static_cast<Criterion>(kind));
  constexpr std::array kOthers{"entry", "exit", "boundary", "unmeasured"};
  return kOthers.at(static_cast<std::size_t>(kind) -
                    static_cast<std::size_t>(Objective::Kind::entry));
}

Objectives::Objectives(const Subject& subject, const Scope& scope)
    : subject_(subject), scope_(scope) {
  const std::vector<std::uint32_t> functions =
      scope.callees ? subject.reachable() : std::vector{subject.entry()};
  add_entry_and_exits();
  for (const std::uint32_t function : functions) {
    subject.for_each(ir::Op::probe, function, [&](const auto& probe, BlockId block) {
      const auto index = static_cast<std::uint32_t>(probe.number);
      const PathNumbering paths(subject.unit().decisions.at(index).diagram);
      decisions_.try_emplace(index, Tracked{paths, 0, {}}).first->second.blocks.push_back(block);
    });
  }
  vectors_.first = sides_.size();
  for (auto& [index, tracked] : decisions_) add_decision(index, tracked);
  vectors_.count = sides_.size() - vectors_.first;
  for (const std::uint32_t function : functions) {
    add_unmeasured(subject.function(function));
    if (!scope.boundaries) continue;
    subject.for_each(ir::Op::probe, function, [&](const auto& probe, BlockId block) {
      add_boundary(subject.function(function), probe, block);
    });
  }
}

const Objectives::Tracked* Objectives::tracked(std::uint64_t decision) const {
  const auto found = decisions_.find(static_cast<std::uint32_t>(decision));
  return found == decisions_.end() ? nullptr : &found->second;
}

const Objectives::TrackedBoundary* Objectives::boundary(const ir::Instruction& probe) const {
  const auto found = boundaries_.find(&probe);
  return found == boundaries_.end() ? nullptr : &found->second;
}

std::uint32_t Objectives::add(Objective objective) {
  objectives_.push_back(std::move(objective));
  return static_cast<std::uint32_t>(objectives_.size() - 1);
}

std::uint32_t Objectives::add_way(std::uint32_t objective, std::size_t sides) {
  const auto index = static_cast<std::uint32_t>(ways_.size());
  ways_.push_back({objective, std::vector<std::vector<Fact>>(sides)});
  objectives_[objective].ways.push_back(index);
  return index;
}

void Objectives::attach(Fact fact, Side side) {
  ways_[side.way].sides[side.side].push_back(fact);
  sides_[fact].push_back(side);
}

Fact Objectives::add_single(Objective objective) {
  sides_.emplace_back();
  attach(sides_.size() - 1, {add_way(add(std::move(objective)), 1), 0});
  return sides_.size() - 1;
}

void Objectives::add_entry_and_exits() {
  const ir::Function& function = subject_.function(subject_.entry());
  add_single({Objective::Kind::entry,
              function.file,
              {function.line, 0},
              fmt::format("entry to `{}`", function.name),
              {subject_.first_block(subject_.entry())}});
  std::vector<std::vector<BlockId>> blocks(function.exits.size());
  subject_.for_each(ir::Op::exit, subject_.entry(),
                    [&](const auto& mark, BlockId block) { blocks[mark.number].push_back(block); });
  for (std::size_t exit = 0; exit < blocks.size(); ++exit) {
    add_single({Objective::Kind::exit,
                function.file,
                {function.exits[exit], 0},
                "the exit here",
                blocks[exit]});
  }
}

void Objectives::add_decision(std::uint32_t index, Tracked& tracked) {
  using Kind = Objective::Kind;
  const notes::Decision& decision = subject_.unit().decisions[index];
  const std::string& file = subject_.unit().files[decision.written.file].path;
  const auto is_asked = [&](Kind kind) { return static_cast<Criterion>(kind) <= scope_.criterion; };
  // By kind and unit; made when a path first needs one.
  std::map<std::pair<Kind, std::uint64_t>, std::uint32_t> made;
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint32_t> ways;
  const auto serve = [&](Fact fact, Kind kind, std::uint64_t unit, const auto& describe,
                         std::uint64_t prefix = 0, std::uint32_t side = 0) {
    if (!is_asked(kind)) return;
    const auto [objective, is_new] = made.try_emplace({kind, unit});
    if (is_new) {
      const auto [position, text] = describe();
      objective->second = add(
          {kind, file, position, text, tracked.blocks, index, static_cast<std::uint32_t>(unit)});
    }
    const auto [way, is_new_way] = ways.try_emplace({objective->second, prefix});
    if (is_new_way) way->second = add_way(objective->second, kind == Kind::unique_cause ? 2 : 1);
    attach(fact, {way->second, side});
  };

  tracked.first_fact = sides_.size();
  sides_.resize(sides_.size() + tracked.paths.count());
  for (std::uint64_t number = 0; number < tracked.paths.count(); ++number) {
    const Fact fact = tracked.first_fact + number;
    const PathNumbering::Path path = tracked.paths.path(number);
    const auto of_decision = [&](const std::string& how) {
      return std::pair(decision.written.range.begin,
                       fmt::format("`{}` {}", decision.written.text, how));
    };
    serve(fact, Kind::decision, path.result ? 1 : 0,
          [&] { return of_decision(path.result ? "true" : "false"); });
    serve(fact, Kind::mcc, number, [&] { return of_decision("evaluated as " + path.values); });

    const std::vector<std::int32_t> masked_by = maskers(decision.diagram, path.values);
    std::uint64_t prefix = 0;
    for (std::size_t condition = 0; condition < path.values.size(); ++condition) {
      if (path.values[condition] == '-') continue;
      const bool value = path.values[condition] == 'T';
      const auto of_condition = [&](const char* how) {
        return [&, how] {
          const notes::Condition& shown = decision.conditions[condition];
          return std::pair(shown.range.begin, fmt::format("`{}` {}", shown.text, how));
        };
      };
      const std::uint64_t outcome = 2 * condition + (value ? 1 : 0);
      serve(fact, Kind::condition, outcome, of_condition(value ? "true" : "false"));
      if (masked_by[condition] == kUnmasked) {
        serve(fact, Kind::masking, outcome,
              of_condition(value ? "true, unmasked" : "false, unmasked"));
        // A unique-cause pair agrees up to the condition, and has it unmasked in both.
        serve(fact, Kind::unique_cause, condition, of_condition("as the one cause of the result"),
              prefix, value ? 1 : 0);
      }
      prefix += tracked.paths.increment(condition, value);
    }
  }
}

void Objectives::add_boundary(const ir::Function& function, const ir::Instruction& probe,
                              BlockId block) {
  const notes::Decision& decision = subject_.unit().decisions[probe.number];
  const notes::Condition& condition = decision.conditions[probe.detail];
  const std::optional<Boundary> boundary = find_boundary(subject_, function, probe);
  if (!boundary) return;
  if (!boundary->is_lost) boundaries_.emplace(&probe, TrackedBoundary{*boundary, sides_.size()});
  for (const std::string& wording : boundary->wordings) {
    Objective objective{Objective::Kind::boundary,
                        subject_.unit().files[decision.written.file].path,
                        condition.range.begin,
                        fmt::format("`{}` with {}", condition.text, wording),
                        {block}};
    if (boundary->is_lost) {
      objective.obstacle = "the compiler rewrote this comparison";
      add(std::move(objective));
    } else {
      add_single(std::move(objective));
    }
  }
}

void Objectives::add_unmeasured(const ir::Function& function) {
  for (const notes::Unmeasured& entry : subject_.unit().unmeasured) {
    if (!is_named(function, entry.written.function)) continue;
    add({Objective::Kind::unmeasured,
         subject_.unit().files[entry.written.file].path,
         entry.written.range.begin,
         fmt::format("`{}`", entry.written.text),
         {},
         ir::kNone,
         0,
         "it is not measured: " + entry.reason});
  }
}

}  // namespace mcdc::generate
