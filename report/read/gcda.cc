#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "model/error.h"
#include "notes/encoding.h"
#include "read/gcov_files.h"
#include "read/records.h"

namespace mcdc {
namespace {

constexpr std::uint32_t kCounterBytes = 2 * kWordBytes;

[[noreturn]] void refuse_data(const std::string& path, std::string_view problem) {
  throw Error(ExitStatus::bad_input,
              fmt::format("{} {}; delete it and run the tests again", path, problem));
}

// Each kind of counter has a tag of its own, at steps from that of the arcs.
bool is_counters_tag(std::uint32_t tag) {
  return tag >= kArcCountersTag && tag >> 24 == kArcCountersTag >> 24 && (tag & 0x1ffff) == 0x10000;
}

Gcda::Function read_data_function(WordReader& record) {
  if (record.at_end()) return {false, 0, 0, 0, {}};
  return {true, record.word(), record.word(), record.word(), {}};
}

const Gcda::Counters* vector_counters(const Gcda& gcda, const notes::Unit& unit) {
  for (const Gcda::Function& function : gcda.functions) {
    if (function.ident != notes::kVectorsIdent) continue;
    for (const Gcda::Counters& counters : function.counters) {
      if (counters.tag == unit.counter_tag) return &counters;
    }
  }
  return nullptr;
}

bool has_same_functions(const Gcda& gcda, const Gcno& gcno, const notes::Unit& unit) {
  std::unordered_map<std::uint32_t, const Gcno::Function*> compiled;
  for (const Gcno::Function& function : gcno.functions) compiled[function.ident] = &function;
  return std::all_of(gcda.functions.begin(), gcda.functions.end(), [&](const Gcda::Function& ran) {
    if (ran.ident == notes::kVectorsIdent) {
      return ran.cfg_checksum == notes::data_checksum(unit, gcno.encoded_notes);
    }
    const auto found = compiled.find(ran.ident);
    return !ran.present || found == compiled.end() ||
           (found->second->line_checksum == ran.line_checksum &&
            found->second->cfg_checksum == ran.cfg_checksum);
  });
}

}  // namespace

Gcda parse_gcda(std::string_view bytes, const std::string& path) {
  const std::optional<GcovHeader> header = parse_header(bytes, kGcdaMagic);
  if (!header) refuse_data(path, "is cut short or is no data file of GCC");
  Gcda gcda{path, *header, {}, {}};
  WordReader words(bytes.substr(kHeaderBytes), header->big_endian);
  // A zero ends the data. libgcov may leave the tail of an older, longer file after it.
  for (std::uint32_t tag = words.word(); tag != 0; tag = words.word()) {
    const std::uint32_t length = words.word();
    // A negative length stands for that many zero bytes.
    const bool zeros = is_counters_tag(tag) && static_cast<std::int32_t>(length) < 0;
    WordReader record = words.part(zeros ? 0 : length);
    if (words.overran()) break;
    if (tag == kFunctionTag) {
      gcda.functions.push_back(read_data_function(record));
    } else if (tag == kSummaryTag) {
      gcda.summary = {record.word(), record.word()};
    } else if (is_counters_tag(tag) && !gcda.functions.empty() && gcda.functions.back().present) {
      Gcda::Counters counters{tag, (zeros ? 0 - length : length) / kCounterBytes, {}};
      counters.values.reserve(record.rest().size() / kCounterBytes);
      while (!record.at_end()) counters.values.push_back(record.counter());
      gcda.functions.back().counters.push_back(std::move(counters));
    } else {
      refuse_data(path, "is damaged");
    }
    if (record.overran()) refuse_data(path, "is damaged");
  }
  if (words.overran()) refuse_data(path, "is cut short");
  return gcda;
}

void check_belongs(const Gcda& gcda, const Gcno& gcno, const notes::Unit& unit) {
  if (gcda.header.version != gcno.header.version) {
    refuse_data(gcda.path,
                fmt::format("is stale: it comes from GCC {}, but {} from GCC {}",
                            gcda.header.gcc_version(), gcno.path, gcno.header.gcc_version()));
  }
  if (gcda.header.stamp != gcno.header.stamp || !has_same_functions(gcda, gcno, unit)) {
    refuse_data(gcda.path,
                fmt::format("is stale: it comes from another compilation than {}", gcno.path));
  }
  const Gcda::Counters* const counters = vector_counters(gcda, unit);
  const std::uint64_t held = counters == nullptr ? 0 : counters->count;
  if (held * unit.counter_bytes < unit.slots) {
    refuse_data(gcda.path, fmt::format("lacks the vectors that {} describes", gcno.path));
  }
}

std::string recorded_slots(const Gcda& gcda, const notes::Unit& unit) {
  const Gcda::Counters* const counters = vector_counters(gcda, unit);
  if (counters == nullptr || counters->values.empty()) return {};
  std::string slots(unit.slots, 0);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const std::size_t offset = slot % unit.counter_bytes;
    const std::size_t byte = unit.big_endian ? unit.counter_bytes - 1 - offset : offset;
    slots[slot] = static_cast<char>(counters->values[slot / unit.counter_bytes] >> (8 * byte));
  }
  const notes::JointSlots& joint = unit.joint_slots;
  for (std::size_t at = 0; at < joint.meanings.size(); ++at) {
    if (std::exchange(slots[joint.first + at], 0) == 0) continue;
    for (const std::uint32_t slot : joint.meanings[at]) slots[slot] = 1;
  }
  return slots;
}

}  // namespace mcdc
