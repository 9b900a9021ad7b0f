// Source files, long texts and processes.
#include <gtest/gtest.h>

#include "support/files.h"
#include "support/json_writer.h"
#include "support/outputs.h"
#include "support/process.h"
#include "support/source_text.h"

namespace mcdc {
namespace {

TEST(SourceText, SplitsLinesAsTheCompilerDoesAndNoticesEdits) {
  const ScratchFolder folder;
  const std::string path = folder.path() + "/a.c";
  write_output(path, "\xef\xbb\xbfone\r\n\ncaf\xe9\rlast");
  const SourceText text(path, md5_of(read_file(path)));
  EXPECT_EQ(text.state(), SourceText::State::as_compiled);
  ASSERT_EQ(text.line_count(), 4U);
  EXPECT_EQ(text.line(1), "one");
  EXPECT_EQ(text.line(2), "");
  EXPECT_EQ(text.line(3), "caf\xc3\xa9");
  EXPECT_EQ(text.line(4), "last");
  EXPECT_EQ(md5_of(""), "d41d8cd98f00b204e9800998ecf8427e");  // from RFC 1321
  EXPECT_EQ(SourceText(path, md5_of("")).state(), SourceText::State::edited);
  EXPECT_EQ(SourceText(path + "c", "").state(), SourceText::State::missing);
}

TEST(LongText, KeepsTheOrderOfItemsThatSeveralThreadsWrite) {
  constexpr std::size_t kItems = 10000;
  std::string expected = "[";
  for (std::size_t item = 5000; item < kItems; item += 3) expected += std::to_string(item) + ',';
  expected += "true]\n";

  std::string written;
  const LongText text([&](const std::string& piece) { written += piece; }, 4);
  JsonWriter json(text);
  json.array([&] {
    json.elements_in_parallel(kItems, [](JsonWriter& own, std::size_t item) {
      if (item >= 5000 && item % 3 == 2) own.value(item);
    });
    json.value(true);
  });
  json.finish();
  EXPECT_EQ(written, expected);
}

TEST(Process, ReportsEachWayOfEnding) {
  const ProcessResult ended =
      run_process({"sh", "-c", "echo $X \"$1\"; pwd >&2; exit 3", "", "a b"},
                  {.folder = "/", .environment = {{"X", "x"}}});
  EXPECT_EQ(ended.status, 3);
  EXPECT_EQ(ended.output, "x a b\n");
  EXPECT_EQ(ended.errors, "/\n");
  EXPECT_EQ(run_process({"sh", "-c", "kill -9 $$"}).status, 137);
  EXPECT_EQ(run_process({"/nowhere/program"}).status, 127);
  const ProcessOptions brief{.time_limit = std::chrono::milliseconds(50)};
  EXPECT_TRUE(run_process({"sh", "-c", "sleep 600"}, brief).timed_out);
  EXPECT_TRUE(run_process({"sh", "-c", "exec >&- 2>&-; sleep 600"}, brief).timed_out);
}

}  // namespace
}  // namespace mcdc
