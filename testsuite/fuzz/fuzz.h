// What each fuzz target has in common. A target defines `fuzz`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "model/error.h"
#include "support/long_text.h"

// Refusing the input with an Error is fine. Any other exception is a finding.
void fuzz(std::string_view input);

// For a writer whose text nothing checks.
inline const mcdc::LongText kDiscarded([](const std::string& /*piece*/) {}, 1);

inline void require(bool holds) {
  if (!holds) std::abort();
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const mcdc::Error&) {
    return 0;
  }
  return 0;
}
