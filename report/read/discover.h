// Finding the files that the WHERE arguments stand for.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace mcdc {

// A folder that holds this file labels all data below it with the test name in it.
inline constexpr const char* kTestNameFile = "mcdc-test-name";

struct DataFile {
  std::string path;  // absolute
  std::string test;  // empty: unlabelled
};

// One compiled unit.
struct ObjectFiles {
  std::string notes;  // its .gcno, absolute
  std::vector<DataFile> data;
  std::size_t argument = 0;  // which WHERE led to it
};

struct Inputs {
  std::vector<ObjectFiles> objects;  // by path
  std::vector<std::string> saved_reports;
  std::vector<std::string> sources;  // the SOURCE[:LINE] arguments, as given
  std::vector<std::string> orphans;  // data files whose .gcno is nowhere to be found
};

// By its name.
bool is_saved_report(const std::string& path);

Inputs discover(const std::vector<std::string>& where);

// Gives `objects` their data from in or below `folder`. That of other objects is passed over.
void add_data_from(const std::string& folder, const std::vector<ObjectFiles*>& objects);

// Every .gcno in or below a folder: absolute, in order.
std::vector<std::string> find_notes_files(const std::string& folder);

}  // namespace mcdc
