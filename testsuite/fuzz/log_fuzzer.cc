#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <string>

#include "fuzz.h"
#include "import/log.h"

namespace {

// Makes a frame of each line: its first character is the kind, and the rest its bytes. A fuzzer
// would never get past the checksums by itself.
std::string with_checksums(std::string_view lines) {
  std::string log;
  boost::crc_32_type crc;
  std::uint8_t number = 0;
  while (!lines.empty()) {
    const std::string_view bytes = lines.substr(1, lines.find('\n', 1) - 1);
    if (lines.front() == 'A' || lines.front() == 'B') {
      crc.reset();
      number = 0;
    }
    const std::string frame = fmt::format("@MCDC1:{}{:02x}:{}:", lines.front(), number++, bytes);
    crc.process_bytes(frame.data(), frame.size());
    log += fmt::format("{}{:08x}\n", frame, crc.checksum());
    lines.remove_prefix(std::min(lines.size(), bytes.size() + 2));
  }
  return log;
}

void check(const std::string& text) {
  const mcdc::Log log = mcdc::parse_log(text);
  const auto lines = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n')) + 1;
  for (const mcdc::RefusedDump& refused : log.refused) {
    require(refused.line >= 1 && refused.line <= lines);
  }
  for (const mcdc::Dump& dump : log.dumps) require(!dump.units.empty());
  require(log.dumps.empty() || !log.dumps.back().counted_again);
}

}  // namespace

void fuzz(std::string_view input) {
  check(std::string(input));
  check(with_checksums(input));
}
