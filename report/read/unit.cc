#include "read/unit.h"

#include <algorithm>
#include <map>

#include "read/unite.h"

namespace mcdc {
namespace {

struct SetSlot {
  std::uint32_t slot = 0;
  const std::string* test = nullptr;
};

// By slot, then by test.
std::vector<SetSlot> sort_slots(const std::vector<Recording>& recordings) {
  std::vector<SetSlot> set;
  for (const Recording& recording : recordings) {
    for (const std::uint32_t slot : recording.slots) set.push_back({slot, &recording.test});
  }
  if (recordings.size() == 1) return set;
  std::sort(set.begin(), set.end(), [](const SetSlot& left, const SetSlot& right) {
    return std::tie(left.slot, *left.test) < std::tie(right.slot, *right.test);
  });
  return set;
}

std::vector<Vector> vectors_that_ran(const notes::Decision& decision,
                                     const std::vector<SetSlot>& set) {
  const PathNumbering numbering(decision.diagram);
  std::vector<Vector> vectors;
  const auto first = std::partition_point(
      set.begin(), set.end(), [&](const SetSlot& each) { return each.slot < decision.first_slot; });
  for (auto at = first; at != set.end() && at->slot - decision.first_slot < numbering.count();
       ++at) {
    if (at == first || at->slot != at[-1].slot) {
      PathNumbering::Path path = numbering.path(at->slot - decision.first_slot);
      vectors.push_back({std::move(path.values), path.result, {}});
    }
    std::vector<std::string>& tests = vectors.back().tests;
    if (!at->test->empty() && (tests.empty() || tests.back() != *at->test))
      tests.push_back(*at->test);
  }
  return vectors;
}

void take_identity(auto& entry, auto& noted, const SourceFile& file) {
  notes::Written& written = noted.written;
  entry.fingerprint = noted.fingerprint;
  entry.file = file.path;
  entry.versions = {file.md5};
  entry.range = written.range;
  entry.site = written.site;
  entry.order = written.order;
  entry.function = std::move(written.function);
  entry.text = std::move(written.text);
}

Decision take_decision(notes::Decision& noted, const SourceFile& file,
                       const std::vector<SetSlot>& set) {
  Decision decision;
  take_identity(decision, noted, file);
  decision.diagram = noted.diagram;
  decision.conditions = std::move(noted.conditions);
  decision.constants = std::move(noted.constants);
  Instance& instance = decision.instances.emplace_back();
  instance.name = noted.instance;
  if (noted.first_slot != notes::kNone) {
    instance.typed.push_back(std::move(noted.typed));
    instance.vectors = vectors_that_ran(noted, set);
  }
  return decision;
}

Unmeasured take_unmeasured(notes::Unmeasured& noted, const SourceFile& file) {
  Unmeasured entry;
  take_identity(entry, noted, file);
  entry.kind = noted.kind;
  entry.reason = std::move(noted.reason);
  entry.operands = std::move(noted.operands);
  entry.paths = noted.paths;
  entry.whole = noted.whole;
  return entry;
}

}  // namespace

Recording make_recording(std::string test, std::string_view slot_bytes) {
  Recording recording{std::move(test), {}};
  for (std::uint32_t slot = 0; slot < slot_bytes.size(); ++slot) {
    if (slot_bytes[slot] != 0) recording.slots.push_back(slot);
  }
  return recording;
}

UnitContribution contribute(notes::Unit& unit, const std::vector<Recording>& recordings,
                            const NameSource& name_source) {
  UnitContribution result;
  Contribution& part = result.contribution;
  part.builds.push_back({unit.compiler,
                         unit.target,
                         unit.language,
                         unit.flags,
                         unit.lean,
                         unit.as_optimised,
                         {name_source(unit.main_file).name}});

  // A file that does not count keeps an empty path.
  part.files.resize(unit.files.size());
  for (std::size_t index = 0; index < unit.files.size(); ++index) {
    const SourceName& source = name_source(unit.files[index].path);
    if (!source.counts) continue;
    SourceFile& file = part.files[index];
    file.path = source.name;
    file.md5 = unit.files[index].md5;
    for (notes::SourceLine& line : unit.files[index].lines) {
      file.excerpt.emplace_hint(file.excerpt.end(), line.number, std::move(line.text));
    }
  }
  for (const notes::ConstantSite& site : unit.constant_sites) {
    part.files[site.file].constant_sites.push_back(site.site);
  }
  for (SourceFile& file : part.files) sort_unique(file.constant_sites);

  const std::vector<SetSlot> set = sort_slots(recordings);
  part.decisions.reserve(unit.decisions.size());
  for (std::uint32_t index = 0; index < unit.decisions.size(); ++index) {
    const SourceFile& file = part.files[unit.decisions[index].written.file];
    if (file.path.empty()) continue;
    Decision& decision =
        part.decisions.emplace_back(take_decision(unit.decisions[index], file, set));
    decision.as_optimised = unit.as_optimised;
    for (Condition& condition : decision.conditions) {
      std::string& path = condition.macro.path;
      if (!path.empty() && !path.starts_with('<')) path = name_source(path).name;
    }
    result.origins.push_back(index);
  }
  for (notes::Unmeasured& noted : unit.unmeasured) {
    const SourceFile& file = part.files[noted.written.file];
    if (!file.path.empty()) part.unmeasured.push_back(take_unmeasured(noted, file));
  }
  std::erase_if(part.files, [](const SourceFile& file) { return file.path.empty(); });
  return result;
}

}  // namespace mcdc
