#include "generate/search/cuts.h"

#include "generate/search/distances.h"

namespace mcdc::generate {

void Cuts::add(CutKind kind, const std::string& what, Site site) {
  ++counts_[{kind, what, true, site}];
}

void Cuts::add(CutKind kind, const std::string& what) { ++counts_[{kind, what, false, {}}]; }

Cause Cuts::blame(const Subject& subject, const std::vector<std::uint32_t>& distances) const {
  const Cut* worst = nullptr;
  std::uint64_t most = 0;
  for (const auto& [cut, count] : counts_) {
    if (worst != nullptr && cut.kind != worst->kind) break;
    if (count <= most || (cut.has_site && distances[cut.site.block] == Distances::kNever)) continue;
    worst = &cut;
    most = count;
  }
  if (worst == nullptr) return {"no path leads there, but the search was cut elsewhere"};
  return {worst->what, worst->has_site ? subject.place(worst->site) : ""};
}

}  // namespace mcdc::generate
