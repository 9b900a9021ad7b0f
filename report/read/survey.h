// A first look at each object: just enough to find its sources and to tell whether it is needed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "read/discover.h"
#include "read/gcov_files.h"

namespace mcdc {

struct Object {
  struct Source {
    std::string path;  // as the compiler spelled it
    std::string md5;   // empty if the notes do not list it
  };

  ObjectFiles files;
  GcovHeader header;
  std::size_t size = 0;  // of its .gcno, which measures the work that it takes
  bool has_notes = false;
  bool lean = false;
  std::string target;
  std::string directory;        // where the compiler ran
  std::string profile_folder;   // what -fprofile-dir names, if that is an absolute path
  Source main;                  // its path is empty if it is not known
  std::vector<Source> sources;  // those that the notes list, and see add_unlisted_sources
};

// Also looks where -fprofile-dir says, for objects of which no data was found at all.
std::vector<Object> survey(std::vector<ObjectFiles> files, unsigned jobs);

// Adds the other sources that have functions, such as headers found through -isystem. They have no
// decisions. This reads all of each .gcno, where the survey reads just the notes.
void add_unlisted_sources(std::vector<Object>& objects, unsigned jobs);

// Whether a path that no notes list belongs to the compiler or the C library.
bool is_system_header(std::string_view path);

}  // namespace mcdc
