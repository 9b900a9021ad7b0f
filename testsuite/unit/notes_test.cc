#include <gtest/gtest.h>

#include "notes/diagram.h"
#include "notes/encoding.h"
#include "notes/utf8.h"

namespace mcdc {
namespace {

TEST(PathNumbering, ListsEachShortCircuitVectorOnce) {
  const Diagram or_then_and{{1, 2}, {kResultFalse, 2}, {kResultFalse, kResultTrue}};
  const PathNumbering numbering(or_then_and);
  std::string listed;
  for (std::uint64_t number = 0; number < numbering.count(); ++number) {
    const auto path = numbering.path(number);
    listed += path.values + (path.result ? "=1 " : "=0 ");
  }
  EXPECT_EQ(listed, "FF-=0 FTF=0 FTT=1 T-F=0 T-T=1 ");
}

TEST(Notes, RefuseEveryCutAndEveryChangedByte) {
  notes::Unit unit;
  unit.decisions.emplace_back().diagram = {{kResultFalse, 1}, {kResultTrue, kResultFalse}};
  unit.decisions[0].written.text = "a && !b";
  const std::string encoded = notes::encode(unit);
  const notes::Unit decoded = notes::decode(encoded).value();
  EXPECT_EQ(decoded.decisions.at(0).diagram, unit.decisions[0].diagram);
  EXPECT_EQ(decoded.decisions.at(0).written.text, "a && !b");
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    EXPECT_FALSE(notes::decode(encoded.substr(0, at))) << at;
    std::string changed = encoded;
    changed[at] ^= 1;
    EXPECT_FALSE(notes::decode(changed)) << at;
  }
}

TEST(Utf8, ReadsOtherBytesAsLatin1) {
  EXPECT_EQ(to_utf8("caf\xe9 \xc3\xa9"), "caf\xc3\xa9 \xc3\xa9");
  EXPECT_EQ(count_characters("caf\xe9 \xc3\xa9"), 6U);
}

}  // namespace
}  // namespace mcdc
