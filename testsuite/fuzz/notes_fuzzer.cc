// The input is the plugin's notes without their checksum.
#include <numeric>

#include "fuzz.h"
#include "read/gcov_files.h"
#include "read/unit.h"
#include "sealed.h"
#include "write/json.h"

void fuzz(std::string_view input) {
  mcdc::Gcno gcno;
  gcno.encoded_notes = with_checksum(input);
  mcdc::read_notes_outline(gcno);
  mcdc::notes::Unit unit = mcdc::read_notes(gcno);

  mcdc::Recording recording{"test", std::vector<std::uint32_t>(std::min(unit.slots, 256U))};
  std::iota(recording.slots.begin(), recording.slots.end(), 0);
  const mcdc::SourceName source{"fuzz.c", true};
  const auto name = [&](const std::string& /*path*/) -> const mcdc::SourceName& { return source; };
  mcdc::Merger merger;
  merger.add(mcdc::contribute(unit, {recording}, name).contribution);
  const mcdc::Report report = std::move(merger).finish("/nowhere");
  mcdc::write_json(kDiscarded, report, mcdc::judge(report));
}
