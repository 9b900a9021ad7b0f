#include "fuzz.h"
#include "read/gcda_sum.h"

void fuzz(std::string_view input) {
  mcdc::Gcda gcda = mcdc::parse_gcda(input, "fuzz.gcda");
  const std::string written = mcdc::serialise(gcda);
  try {
    require(mcdc::serialise(mcdc::parse_gcda(written, "written.gcda")) == written);
  } catch (const mcdc::Error&) {
    require(false);
  }
  mcdc::add_data(gcda, mcdc::Gcda(gcda));

  mcdc::Gcno gcno;
  gcno.header = gcda.header;
  mcdc::notes::Unit unit;
  unit.slots = gcda.header.checksum % 64;
  unit.counter_tag = gcda.header.stamp;
  mcdc::check_belongs(gcda, gcno, unit);
  mcdc::recorded_slots(gcda, unit);
}
