// What no compiler on this machine produces: other byte orders, and notes that are wrong.
#include <gtest/gtest.h>

#include <functional>

#include "model/error.h"
#include "notes/encoding.h"
#include "read/gcda_sum.h"
#include "read/gcov_files.h"

namespace mcdc {
namespace {

notes::Unit unit_with_one_decision() {
  notes::Unit unit;
  unit.slots = 3;
  unit.files.resize(1);
  notes::Decision& decision = unit.decisions.emplace_back();
  decision.diagram = {{kResultFalse, 1}, {kResultFalse, kResultTrue}};
  decision.conditions.resize(2);
  decision.first_slot = 0;
  unit.unmeasured.emplace_back().operands = {0};
  unit.constant_sites.resize(1);
  unit.gcov_functions.push_back({"f", {{{0, 1, false}}}});
  return unit;
}

TEST(ReadNotes, RefuseEachIndexAndEnumerationOutOfRange) {
  const auto read_after = [](const std::function<void(notes::Unit&)>& change) {
    notes::Unit unit = unit_with_one_decision();
    change(unit);
    Gcno gcno;
    gcno.encoded_notes = notes::encode(unit);
    return read_notes(gcno);
  };
  EXPECT_EQ(read_after([](notes::Unit&) {}).decisions.size(), 1U);
  const std::vector<std::function<void(notes::Unit&)>> faults{
      [](notes::Unit& unit) { unit.counter_bytes = 0; },
      [](notes::Unit& unit) { unit.slots = 2; },
      [](notes::Unit& unit) { unit.joint_slots = {.first = 3, .meanings = {{0}}}; },
      [](notes::Unit& unit) { unit.joint_slots = {.first = 2, .meanings = {{2}}}; },
      [](notes::Unit& unit) { unit.decisions[0].written.file = 1; },
      [](notes::Unit& unit) { unit.decisions[0].written.range.begin.line = 9; },
      [](notes::Unit& unit) { unit.decisions[0].diagram[0].if_true = 2; },
      [](notes::Unit& unit) { unit.decisions[0].conditions.pop_back(); },
      [](notes::Unit& unit) { unit.decisions[0].typed.tests.resize(2); },
      [](notes::Unit& unit) { unit.unmeasured[0].kind = notes::Unmeasured::Kind{99}; },
      [](notes::Unit& unit) { unit.unmeasured[0].operands.clear(); },
      [](notes::Unit& unit) { unit.constant_sites[0].file = 1; },
      [](notes::Unit& unit) { unit.gcov_functions[0].decisions[0][0].decision = 1; },
      [](notes::Unit& unit) { unit.gcov_functions[0].decisions[0][0].condition = 2; },
  };
  for (const auto& fault : faults) EXPECT_THROW(read_after(fault), Error) << &fault - faults.data();
}

TEST(ReadData, GivesSlotsInTheTargetsMemoryOrder) {
  Gcda gcda;
  gcda.functions.push_back({true, notes::kVectorsIdent, 0, 0, {{kArcCountersTag, 2, {0x100, 1}}}});
  notes::Unit unit;
  unit.counter_tag = kArcCountersTag;
  unit.counter_bytes = 4;
  unit.slots = 8;
  for (const bool file_is_big_endian : {false, true}) {
    gcda.header.big_endian = file_is_big_endian;
    const Gcda read = parse_gcda(serialise(gcda), "a.gcda");
    unit.big_endian = false;
    EXPECT_EQ(recorded_slots(read, unit), std::string("\0\1\0\0\1\0\0\0", 8));
    unit.big_endian = true;
    EXPECT_EQ(recorded_slots(read, unit), std::string("\0\0\1\0\0\0\0\1", 8));
  }
}

TEST(ReadData, RefusesEveryCut) {
  Gcda gcda;
  gcda.functions.push_back({true, 7, 0, 0, {{kArcCountersTag, 3, {0, 0, 1}}}});
  gcda.functions.push_back({false, 0, 0, 0, {}});
  gcda.functions.push_back({true, 8, 0, 0, {{kArcCountersTag, 3, {}}}});
  const std::string bytes = serialise(gcda);
  EXPECT_EQ(parse_gcda(bytes, "a.gcda").functions.size(), 3U);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(parse_gcda(bytes.substr(0, size), "a.gcda"), Error) << size;
  }
}

}  // namespace
}  // namespace mcdc
