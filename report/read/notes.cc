#include <fmt/core.h>

#include <algorithm>

#include "model/error.h"
#include "notes/encoding.h"
#include "read/gcov_files.h"
#include "read/validate.h"

namespace mcdc {
namespace {

bool fits(const notes::Written& written, const notes::Unit& unit) {
  return written.file < unit.files.size() && is_sound(written.range);
}

bool fits(const notes::Decision& decision, const notes::Unit& unit) {
  return fits(decision.written, unit) && is_sound(decision.diagram, decision.conditions) &&
         well_formed(decision.typed, decision.conditions.size()) &&
         (decision.first_slot == notes::kNone ||
          decision.first_slot + PathNumbering(decision.diagram).count() <= unit.slots);
}

bool fits(const notes::Unmeasured& entry, const notes::Unit& unit) {
  return fits(entry.written, unit) && entry.kind <= notes::Unmeasured::kLastKind &&
         is_sound(entry.operands, entry.paths);
}

bool fits(const notes::ConstantSite& site, const notes::Unit& unit) {
  return site.file < unit.files.size();
}

bool fits(const notes::GcovCondition& tie, const notes::Unit& unit) {
  return tie.decision == notes::kNone ||
         (tie.decision < unit.decisions.size() &&
          tie.condition < unit.decisions[tie.decision].conditions.size());
}

bool fits(const notes::JointSlots& joint, const notes::Unit& unit) {
  const auto is_own = [&](std::uint32_t slot) { return slot < joint.first; };
  return joint.first + joint.meanings.size() <= unit.slots &&
         std::all_of(joint.meanings.begin(), joint.meanings.end(), [&](const auto& meaning) {
           return std::all_of(meaning.begin(), meaning.end(), is_own);
         });
}

bool fits(const notes::GcovFunction& function, const notes::Unit& unit);

template <class Item>
bool fits(const std::vector<Item>& items, const notes::Unit& unit) {
  return std::all_of(items.begin(), items.end(),
                     [&](const Item& item) { return fits(item, unit); });
}

bool fits(const notes::GcovFunction& function, const notes::Unit& unit) {
  return fits(function.decisions, unit);
}

// Is read in the place of a notes::File.
struct FileOutline {
  notes::File file;

  static void fields(FileOutline& self, notes::Reader& read) {
    std::size_t lines = 0;
    read(self.file.path, self.file.md5, lines);
    // Lines count from 1, and a reader that has failed gives 0.
    for (notes::SourceLine line{1, {}}; lines != 0 && line.number != 0; --lines) read(line);
  }
};

[[noreturn]] void refuse_notes(const Gcno& gcno) {
  std::string problem = "has damaged notes";
  std::string_view remedy = "compile its source again";
  if (gcno.encoded_notes.empty()) {
    problem = "was compiled without the plugin, or is cut short";
    remedy = "compile its source with -fplugin=mcdc.so, or leave that out with --exclude";
  } else if (notes::format_version(gcno.encoded_notes) > notes::kFormatVersion) {
    problem = "has notes from a newer plugin";
    remedy = "use the gcov-mcdc that came with that plugin";
  }
  throw Error(ExitStatus::bad_input, fmt::format("{} {}; {}", gcno.path, problem, remedy));
}

}  // namespace

notes::Unit read_notes(const Gcno& gcno) {
  std::optional<notes::Unit> unit = notes::decode(gcno.encoded_notes);
  if (!unit || unit->counter_bytes == 0 || unit->counter_bytes > sizeof(std::uint64_t) ||
      !fits(unit->decisions, *unit) || !fits(unit->unmeasured, *unit) ||
      !fits(unit->constant_sites, *unit) || !fits(unit->gcov_functions, *unit) ||
      !fits(unit->joint_slots, *unit)) {
    refuse_notes(gcno);
  }
  return std::move(*unit);
}

notes::Unit read_notes_outline(const Gcno& gcno) {
  const std::optional<std::string_view> body = notes::checked_body(gcno.encoded_notes);
  if (!body) refuse_notes(gcno);
  notes::Reader reader(*body);
  std::uint32_t version = 0;
  notes::Unit unit;
  reader(version);
  const auto read_up_to_files = [&](auto&... fields) {
    (void)((static_cast<void*>(&fields) != &unit.files && (reader(fields), true)) && ...);
  };
  notes::Unit::fields(unit, read_up_to_files);
  std::vector<FileOutline> outlines;
  reader(outlines);
  unit.files.reserve(outlines.size());
  for (FileOutline& outline : outlines) unit.files.push_back(std::move(outline.file));
  return unit;
}

}  // namespace mcdc
