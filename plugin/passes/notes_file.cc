#include "passes/notes_file.h"

#include "gcc.h"
#include "notes/encoding.h"
#include "notes/utf8.h"
#include "unit.h"

namespace mcdc {
namespace {

// A lambda is searched with the function around it too, and a template once for each instance.
void drop_redundant_entries(notes::Unit& notes) {
  using Kind = notes::Unmeasured::Kind;
  std::set<std::pair<std::uint32_t, std::uint64_t>> compiled;
  for (const notes::Decision& decision : notes.decisions) {
    compiled.emplace(decision.written.file, decision.written.site);
  }
  std::erase_if(notes.constant_sites, [&](const notes::ConstantSite& constant) {
    return !compiled.emplace(constant.file, constant.site).second;
  });
  std::set<std::tuple<std::uint32_t, std::uint64_t, Kind, std::vector<std::uint32_t>>> listed;
  // The later of two entries comes from the function's own search, and has the better reason.
  std::ranges::reverse(notes.unmeasured);
  std::erase_if(notes.unmeasured, [&](const notes::Unmeasured& entry) {
    const notes::Written& at = entry.written;
    return (entry.kind == Kind::not_compiled && compiled.contains({at.file, at.site})) ||
           !listed.emplace(at.file, at.site, entry.kind, entry.operands).second;
  });
}

}  // namespace

void complete_notes() {
  notes::Unit& notes = unit().notes;
  notes.compiler = gcc_version.basever;
  notes.target = MCDC_TARGET;
  notes.language = lang_hooks.name;
  char* flags = gen_command_line_string(save_decoded_options, save_decoded_options_count);
  notes.flags = to_utf8(flags);
  free(flags);
  notes.directory = to_utf8(getpwd());
  notes.main_file = to_utf8(remap_profile_filename(main_input_filename));
  notes.lean = unit().options.lean;
  notes.as_optimised = unit().options.as_optimised;
  notes.counter_tag = GCOV_TAG_FOR_COUNTER(GCOV_COUNTER_IOR);
  notes.counter_bytes = static_cast<std::uint32_t>(int_size_in_bytes(get_gcov_type()));
  notes.big_endian = BYTES_BIG_ENDIAN;
  drop_redundant_entries(notes);
  unit().encoded_notes = notes::encode(notes);
}

void append_notes() {
  if (seen_error() || flag_compare_debug || aux_base_name == nullptr) return;
  std::string& encoded = unit().encoded_notes;
  if (!unit().notes.joint_slots.meanings.empty()) encoded = notes::encode(unit().notes);
  const std::string path = profile_note_location != nullptr
                               ? profile_note_location
                               : std::string(aux_base_name) + GCOV_NOTE_SUFFIX;
  if (encoded.empty()) {
    // No code came of this run, and a .gcno without notes would pass for an object left unmeasured.
    if (!kProfilePassClosesNotes && is_regular_file(path.c_str())) unlink(path.c_str());
    return;
  }
  std::ofstream file(path, std::ios::binary | std::ios::in | std::ios::ate);
  if (!file.is_open()) return;  // GCC could not write its own part, and has said so
  const std::array<std::uint32_t, 2> header{notes::kRecordTag,
                                            static_cast<std::uint32_t>(encoded.size())};
  const std::streamoff start = file.tellp();
  const auto offset = static_cast<std::uint32_t>(start <= UINT32_MAX ? start : 0);
  file.write(reinterpret_cast<const char*>(header.data()), sizeof header);
  file << encoded;
  file.seekp(notes::kOffsetOfOffset);
  file.write(reinterpret_cast<const char*>(&offset), sizeof offset);
  file.close();
  if (file.fail())
    error_at(UNKNOWN_LOCATION, "mcdc: cannot write the notes to %qs: %m", path.c_str());
}

}  // namespace mcdc
