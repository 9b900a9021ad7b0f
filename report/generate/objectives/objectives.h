// What the tests are to show, and which facts about a run show it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "criteria/criteria.h"
#include "generate/objectives/boundaries.h"
#include "generate/objectives/facts.h"
#include "generate/subject.h"

namespace mcdc::generate {

struct Objective {
  // Those from `decision` to `mcc` are the criteria, in their order.
  enum class Kind : std::uint8_t {
    decision,
    condition,
    masking,
    unique_cause,
    mcc,
    entry,
    exit,
    boundary,
    unmeasured,
  };

  Kind kind = Kind::entry;
  std::string file;
  Position position;
  std::string text;                    // "`a < b` true, unmasked"
  std::vector<BlockId> blocks;         // where a run may show it
  std::uint32_t decision = ir::kNone;  // of the notes
  std::uint32_t unit = 0;              // its place among those of its decision and criterion
  std::string obstacle{};              // why no search can reach it, if so
  std::vector<std::uint32_t> ways{};
};

std::string_view name(Objective::Kind kind);

// One way to meet an objective: a fact of each side. Only an independence pair has two sides.
struct Way {
  std::uint32_t objective = 0;
  std::vector<std::vector<Fact>> sides;
};

struct Side {
  std::uint32_t way = 0;
  std::uint32_t side = 0;

  auto operator<=>(const Side&) const = default;
};

struct Scope {
  Criterion criterion = Criterion::masking;
  bool callees = false;
  bool boundaries = false;
  Tolerance tolerance;
};

class Objectives {
 public:
  // Path p of the decision is the fact `first_fact` + p.
  struct Tracked {
    PathNumbering paths;
    Fact first_fact = 0;
    std::vector<BlockId> blocks;  // that hold its probes
  };
  // The three facts from `first_fact` on are those of boundary_tests.
  struct TrackedBoundary {
    Boundary boundary;
    Fact first_fact = 0;
  };

  Objectives(const Subject& subject, const Scope& scope);

  const Scope& scope() const { return scope_; }
  const std::vector<Objective>& all() const { return objectives_; }
  const Way& way(std::uint32_t index) const { return ways_[index]; }
  std::size_t way_count() const { return ways_.size(); }
  std::size_t fact_count() const { return sides_.size(); }
  const std::vector<Side>& sides_of(Fact fact) const { return sides_[fact]; }

  static constexpr Fact kEntryFact = 0;
  static Fact exit_fact(std::uint64_t exit) { return 1 + exit; }
  const std::map<std::uint32_t, Tracked>& decisions() const { return decisions_; }
  const Tracked* tracked(std::uint64_t decision) const;
  const TrackedBoundary* boundary(const ir::Instruction& probe) const;
  bool is_vector(Fact fact) const { return vectors_.contains(fact); }

 private:
  std::uint32_t add(Objective objective);
  std::uint32_t add_way(std::uint32_t objective, std::size_t sides);
  void attach(Fact fact, Side side);
  Fact add_single(Objective objective);
  void add_entry_and_exits();
  void add_decision(std::uint32_t index, Tracked& tracked);
  void add_boundary(const ir::Function& function, const ir::Instruction& probe, BlockId block);
  void add_unmeasured(const ir::Function& function);

  const Subject& subject_;
  Scope scope_;
  std::vector<Objective> objectives_;
  std::vector<Way> ways_;
  std::vector<std::vector<Side>> sides_;
  std::map<std::uint32_t, Tracked> decisions_;
  std::map<const ir::Instruction*, TrackedBoundary> boundaries_;
  Facts vectors_;
};

}  // namespace mcdc::generate
