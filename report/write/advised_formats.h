// The formats that explain gaps, and so need advice. docs/reports.md describes them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "advice/advice.h"
#include "support/outputs.h"
#include "write/assessment.h"

namespace mcdc::write {

struct Advised {
  const Assessment* assessment = nullptr;
  std::vector<advice::Advice> advice;  // one for each decision
  // All decisions: first those that tests can improve, by gain per test, then the rest by place.
  std::vector<std::size_t> ranked;
};

Advised with_advice(const Assessment& assessment, unsigned jobs);

void sarif(const LongText& text, const Advised& advised);
std::string markdown(const Advised& advised);

void add_html(Outputs& outputs, const std::string& folder, const Advised& advised, unsigned jobs);
// Once that is committed: removes what only an earlier report in `folder` needed.
void remove_outdated_html(const std::string& folder, const Assessment& assessment);

}  // namespace mcdc::write
