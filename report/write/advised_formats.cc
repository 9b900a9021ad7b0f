#include "write/advised_formats.h"

namespace mcdc::write {

Advised with_advice(const Assessment& assessment, unsigned jobs) {
  advice::Options options;
  options.jobs = jobs;
  options.criterion = assessment.criterion;
  Advised advised{&assessment, advice::advise(assessment.report->decisions, options), {}};
  advised.ranked = advice::rank(advised.advice);

  std::vector<bool> is_ranked(advised.advice.size());
  for (const std::size_t index : advised.ranked) is_ranked[index] = true;
  for (std::size_t index = 0; index < is_ranked.size(); ++index) {
    if (!is_ranked[index]) advised.ranked.push_back(index);
  }
  return advised;
}

}  // namespace mcdc::write
