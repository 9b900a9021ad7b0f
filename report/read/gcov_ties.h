// Which of our conditions each of gcov's is.
#pragma once

#include <cstdint>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/model.h"
#include "read/gcov_files.h"

namespace mcdc {

// What gcov says of one of Unit::decisions.
struct GcovView {
  std::vector<GcovCondition> conditions;  // one for each of ours, or none
  bool regroups = false;
};

// gcov keeps a bit for each in one counter.
inline constexpr std::uint32_t kMostGcovConditions = 64;

// One of gcov's decisions, as its JSON lists it on a line.
struct ListedDecision {
  std::uint64_t conditions = 0;
  std::uint64_t missing_true = 0;  // a bit for each
  std::uint64_t missing_false = 0;
};

// gcov's JSON gives a decision no name. It lists those of a line by function and then by block, as
// the .gcno has them; functions that start on one line, such as template instances, each get lines
// of their own. The notes then say what each entry of the .gcno is.
class GcovTies {
 public:
  // `same_as` gives, for each of the sources, the first that is the same file.
  GcovTies(const Gcno& gcno, const notes::Unit& unit, const std::vector<std::uint32_t>& same_as);

  // `symbol` is the function that gcov names for the line, which may hold others' code too.
  void tie(Gcno::Line line, std::string_view symbol, const std::vector<ListedDecision>& listed);

  std::vector<GcovView> take() { return std::move(views_); }

 private:
  struct Expected {
    std::string_view symbol;
    std::uint32_t conditions = 0;
    const std::vector<notes::GcovCondition>* ours = nullptr;  // null if the notes do not say
    bool seen = false;
  };

  void record(const std::vector<notes::GcovCondition>& ours, const ListedDecision& listed);

  const notes::Unit& unit_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::vector<Expected>> by_line_;
  std::vector<GcovView> views_;
};

}  // namespace mcdc
