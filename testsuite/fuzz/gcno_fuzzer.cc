// The input is a .gcno file, and then may have gcov's JSON for it.
#include "fuzz.h"
#include "read/gcno_split.h"
#include "read/gcov_output.h"
#include "read/records.h"
#include "sealed.h"
#include "support/outputs.h"

void fuzz(std::string_view input) {
  const std::string_view notes = input.substr(0, input.find("{\"format_version\""));
  static const mcdc::ScratchFolder scratch;
  const std::string path = scratch.write("fuzz.gcno", notes);
  // Both meet the file before the parser has accepted it.
  mcdc::peek_notes(path);
  if (mcdc::parse_header(notes, mcdc::kGcnoMagic))
    mcdc::split_gcno(notes, 3,
                     {[](const std::string& source) { return source.size() % 4 != 0; },
                      [](std::uint32_t ident) { return ident % 4 != 0; }});

  mcdc::Gcno gcno = mcdc::parse_gcno(notes, "fuzz.gcno", true);
  mcdc::notes::Unit unit;
  if (const std::string_view encoded = gcno.encoded_notes; !encoded.empty()) {
    gcno.encoded_notes =
        with_checksum(encoded.substr(0, encoded.size() - mcdc::notes::kChecksumBytes));
    mcdc::read_notes_outline(gcno);
    unit = mcdc::read_notes(gcno);
  }
  const std::string_view json = input.substr(notes.size());
  const std::string padded = std::string(json) + std::string(mcdc::kGcovOutputPadding, ' ');
  mcdc::GcovOutput(gcno, unit)
      .read({padded.data(), json.size()}, [](const std::string& /*source*/) { return true; });
}
