// The C library's files, whose failures have a cause.
#pragma once

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace mcdc {

struct CloseFile {
  void operator()(std::FILE* file) const { (void)std::fclose(file); }
};
using CFile = std::unique_ptr<std::FILE, CloseFile>;

inline std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace mcdc
