#include "read/gcda_sum.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "model/error.h"
#include "read/records.h"

namespace mcdc {
namespace {

void require_same_shape(bool same, const Gcda& sum) {
  if (same) return;
  throw Error(ExitStatus::bad_input,
              fmt::format("{} has other counters than the data to add to it; delete it", sum.path));
}

void add_counters(Gcda::Counters& sum, const Gcda::Counters& more) {
  if (more.values.empty()) return;
  sum.values.resize(more.values.size());
  for (std::size_t index = 0; index < sum.values.size(); ++index) {
    std::uint64_t& value = sum.values[index];
    value = sum.tag == kArcCountersTag ? value + more.values[index] : value | more.values[index];
  }
}

void write_counters(WordWriter& writer, const Gcda::Counters& counters) {
  // A negative length stands for that many zero bytes.
  const std::uint32_t length = 2 * kWordBytes * counters.count;
  writer.write({counters.tag, counters.values.empty() ? 0 - length : length});
  for (const std::uint64_t value : counters.values) {
    writer.write({static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32)});
  }
}

}  // namespace

void add_data(Gcda& sum, const Gcda& more) {
  const Gcda::Summary had = sum.summary.value_or(Gcda::Summary());
  const Gcda::Summary added = more.summary.value_or(Gcda::Summary());
  sum.summary = {.runs = had.runs + added.runs, .sum_max = had.sum_max + added.sum_max};

  require_same_shape(sum.functions.size() == more.functions.size(), sum);
  for (std::size_t index = 0; index < sum.functions.size(); ++index) {
    Gcda::Function& function = sum.functions[index];
    const Gcda::Function& other = more.functions[index];
    if (!other.present) continue;
    if (!function.present) {
      function = other;
      continue;
    }
    const auto same_shape = [](const Gcda::Counters& left, const Gcda::Counters& right) {
      return left.tag == right.tag && left.count == right.count;
    };
    require_same_shape(function.ident == other.ident &&
                           std::equal(function.counters.begin(), function.counters.end(),
                                      other.counters.begin(), other.counters.end(), same_shape),
                       sum);
    for (std::size_t kind = 0; kind < function.counters.size(); ++kind) {
      add_counters(function.counters[kind], other.counters[kind]);
    }
  }
}

std::string serialise(const Gcda& gcda) {
  const GcovHeader& header = gcda.header;
  const Gcda::Summary summary = gcda.summary.value_or(Gcda::Summary());
  WordWriter writer(header.big_endian);
  writer.write({kGcdaMagic, header.version, header.stamp, header.checksum});
  writer.write({kSummaryTag, 2 * kWordBytes, summary.runs, summary.sum_max});
  for (const Gcda::Function& function : gcda.functions) {
    writer.write({kFunctionTag, function.present ? 3 * kWordBytes : 0});
    if (!function.present) continue;
    writer.write({function.ident, function.line_checksum, function.cfg_checksum});
    for (const Gcda::Counters& counters : function.counters) write_counters(writer, counters);
  }
  writer.write({0});
  return writer.take();
}

}  // namespace mcdc
