#include "review/baseline.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "notes/hash.h"

namespace mcdc::review {
namespace {

using Compared = Snapshot::Entry;

void make_partners(Compared& before, Compared& now) {
  before.partner = &now;
  now.partner = &before;
}

// Like decisions pair in order. Where one was added or deleted, order says little, so those that
// stand the same pair first.
void pair_alike(std::vector<Compared*> before, std::vector<Compared*> now) {
  if (before.size() != now.size()) {
    std::map<std::vector<Standing>, std::deque<Compared*>> by_standing;
    for (Compared* old : before) by_standing[old->units].push_back(old);
    for (Compared* current : now) {
      std::deque<Compared*>& same = by_standing[current->units];
      if (same.empty()) continue;
      make_partners(*same.front(), *current);
      same.pop_front();
    }
    const auto is_paired = [](const Compared* one) { return one->partner != nullptr; };
    std::erase_if(before, is_paired);
    std::erase_if(now, is_paired);
  }
  for (std::size_t index = 0; index < std::min(before.size(), now.size()); ++index) {
    make_partners(*before[index], *now[index]);
  }
}

std::uint64_t pairing_key(const Compared& one, std::string_view file, std::string_view function) {
  return mix(mix(one.identity, file), function);
}

// Pairs those that have no partner yet and agree on the key.
void pair_by(std::vector<Compared>& before, std::vector<Compared>& now, const auto& key_of) {
  struct Keyed {
    std::uint64_t key;
    Compared* one;
    bool is_old;
  };
  std::vector<Keyed> all;
  for (std::vector<Compared>* side : {&before, &now}) {
    for (Compared& one : *side) {
      if (one.partner == nullptr) all.push_back({key_of(one), &one, side == &before});
    }
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const Keyed& left, const Keyed& right) { return left.key < right.key; });
  for (auto at = all.begin(); at != all.end();) {
    std::vector<Compared*> old;
    std::vector<Compared*> current;
    for (const auto first = at; at != all.end() && at->key == first->key; ++at) {
      (at->is_old ? old : current).push_back(at->one);
    }
    pair_alike(std::move(old), std::move(current));
  }
}

// A name that only one of the reports has may have been renamed; all such names count as one.
class Renamings {
 public:
  Renamings(const std::vector<Compared>& before, const std::vector<Compared>& now,
            std::string Compared::*name) {
    std::set<std::string_view> earlier;
    for (const Compared& old : before) earlier.insert(old.*name);
    for (const Compared& current : now) {
      if (earlier.contains(current.*name)) kept_.insert(current.*name);
    }
  }
  std::string_view operator()(std::string_view name) const {
    return kept_.contains(name) ? name : "/";
  }

 private:
  std::set<std::string_view> kept_;
};

void pair_up(std::vector<Compared>& before, std::vector<Compared>& now) {
  pair_by(before, now,
          [](const Compared& one) { return pairing_key(one, one.file, one.function); });
  const Renamings function(before, now, &Compared::function);
  pair_by(before, now,
          [&](const Compared& one) { return pairing_key(one, one.file, function(one.function)); });
  pair_by(before, now, [](const Compared& one) {  // a function moved to another file
    return pairing_key(one, "", one.function);
  });
}

Change::Kind change_to(Standing standing) {
  if (standing == Standing::open) return Change::Kind::lost;
  return standing == Standing::covered ? Change::Kind::gained : Change::Kind::justified;
}

}  // namespace

std::uint64_t Comparison::units(Change::Kind kind) const {
  std::uint64_t sum = 0;
  for (const Change& change : changes) sum += change.kind == kind ? change.units : 0;
  return sum;
}

Snapshot snapshot_of(const Report& report, Criterion criterion) {
  std::vector<Compared> all;
  all.reserve(report.decisions.size() + report.unmeasured.size());
  for (const Decision& decision : report.decisions) {
    std::vector<Standing> units = standings(decision, judge(decision), criterion);
    std::uint64_t identity = mix(decision.fingerprint, units.size());
    for (const Condition& condition : decision.conditions)
      identity = mix(identity, condition.operand);
    all.push_back({decision.file, decision.function, decision.text, decision.range.begin, identity,
                   std::move(units)});
  }
  for (const Unmeasured& entry : report.unmeasured) {
    const Tally counted = tally(entry, criterion);
    all.push_back({entry.file,
                   entry.function,
                   entry.text,
                   entry.range.begin,
                   mix(~entry.fingerprint, counted.total()),
                   {counted.open != 0 ? Standing::open : Standing::justified},
                   counted.total()});
  }
  return {criterion, std::move(all)};
}

Comparison compare(Snapshot before, const Report& now) {
  std::vector<Compared>& earlier = before.entries;
  std::vector<Compared> current = snapshot_of(now, before.criterion).entries;
  pair_up(earlier, current);

  Comparison comparison;
  const auto note = [&](Change::Kind kind, const Compared& one, std::uint64_t units) {
    if (units * one.weight == 0) return;
    comparison.changes.push_back({kind, one.file, one.position, one.text, units * one.weight});
  };
  const auto open_units = [](const Compared& one) {
    return std::count(one.units.begin(), one.units.end(), Standing::open);
  };
  for (const Compared& one : current) {
    if (one.partner == nullptr) {
      note(Change::Kind::added, one, open_units(one));
      continue;
    }
    std::map<Change::Kind, std::uint64_t> changed;
    for (std::size_t unit = 0; unit < one.units.size(); ++unit) {
      if (one.units[unit] != one.partner->units.at(unit)) ++changed[change_to(one.units[unit])];
    }
    for (const auto& [kind, units] : changed) note(kind, one, units);
  }
  // A file that this report lacks may only have been filtered out.
  std::set<std::string_view> files;
  for (const SourceFile& file : now.files) files.insert(file.path);
  for (const Compared& one : earlier) {
    if (one.partner == nullptr && files.contains(one.file)) {
      note(Change::Kind::removed, one, open_units(one));
    }
  }
  std::sort(comparison.changes.begin(), comparison.changes.end());
  return comparison;
}

}  // namespace mcdc::review
