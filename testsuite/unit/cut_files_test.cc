// A real data file, cut at each of its bytes.
#include <gtest/gtest.h>

#include <filesystem>

#include "model/error.h"
#include "read/load.h"
#include "support/outputs.h"

namespace mcdc {
namespace {

void expect_every_cut_to_be_named(const std::string& name) {
  const std::filesystem::path stored = MCDC_STORED_FILES;
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path();
  std::filesystem::copy(stored / "door.cc", folder);
  std::filesystem::copy(stored / "door.gcno.bin", folder / "door.gcno");
  std::filesystem::copy(stored / "door.gcda.bin", folder / "door.gcda");
  LoadOptions options;
  options.where = {folder};
  options.root = folder;
  options.no_gcov = true;
  options.jobs = 1;
  ASSERT_EQ(load(options).report.decisions.size(), 7U);

  for (std::uintmax_t size = std::filesystem::file_size(folder / name); size-- > 0;) {
    std::filesystem::resize_file(folder / name, size);
    try {
      load(options);
      ADD_FAILURE() << size << " bytes gave a report";
    } catch (const Error& error) {
      EXPECT_EQ(error.status(), ExitStatus::bad_input) << size;
      EXPECT_NE(std::string_view(error.what()).find(name), std::string_view::npos) << error.what();
    }
  }
}

TEST(CutFile, NotesAreNamed) { expect_every_cut_to_be_named("door.gcno"); }

TEST(CutFile, DataIsNamed) { expect_every_cut_to_be_named("door.gcda"); }

}  // namespace
}  // namespace mcdc
