#include "read/gcov_runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "read/gcda_sum.h"

namespace mcdc {
namespace {

// In bytes of GCC's records. Below the first, writing parts takes longer than it saves. gcov frees
// none of its output, so the second bounds its memory.
constexpr std::size_t kLeastSplitBytes = std::size_t{1} << 17;
constexpr std::size_t kMostRunBytes = std::size_t{3} << 19;

}  // namespace

GcovRuns::GcovRuns(std::deque<ObjectReader>& readers, std::size_t shares) {
  for (ObjectReader& reader : readers) {
    const Object& object = reader.object();
    if (reader.must_precede_gcov() || object.size >= kLeastSplitBytes) {
      add_parts(reader, shares);
    } else {
      inputs_.push_back({&reader, object.files.notes, {}, object.size});
    }
  }
  std::size_t total = 0;
  for (const GcovInput& input : inputs_) total += input.size;
  const std::size_t count = std::max(shares, 1 + total / kMostRunBytes);
  std::size_t placed = 0;
  for (const GcovInput& input : inputs_) {
    if ((placed + input.size / 2) * count >= total * runs_.size()) runs_.emplace_back();
    runs_.back().push_back(input);
    placed += input.size;
  }
}

void GcovRuns::add_parts(ObjectReader& reader, std::size_t shares) {
  SplitGcno split = reader.split_for_gcov(shares);
  const std::vector<std::string>& sources = sources_.emplace_back(std::move(split.sources));
  std::optional<Gcda> data = reader.take_data_for_gcov();
  std::vector<Gcda::Function> functions;
  if (data) functions.swap(data->functions);
  std::unordered_map<std::uint32_t, Gcda::Function*> by_ident;
  for (Gcda::Function& function : functions) {
    if (function.present) by_ident.emplace(function.ident, &function);
  }

  if (!scratch_) scratch_.emplace();
  for (const SplitGcno::Part& part : split.parts) {
    const std::size_t number = inputs_.size();
    inputs_.push_back({&reader, scratch_->write(fmt::format("{}.gcno", number), part.bytes),
                       sources, part.bytes.size()});
    if (!data) continue;
    data->functions.clear();
    for (const std::uint32_t ident : part.idents) {
      if (auto found = by_ident.extract(ident))
        data->functions.push_back(std::move(*found.mapped()));
    }
    scratch_->write(fmt::format("{}.gcda", number), serialise(*data));
  }
}

}  // namespace mcdc
