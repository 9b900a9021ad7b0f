// The input is an expression for `gcov-mcdc vectors`.
#include "advice/advice.h"
#include "advice/expression.h"
#include "criteria/masking.h"
#include "explain/explanation.h"
#include "fuzz.h"
#include "notes/utf8.h"

void fuzz(std::string_view input) {
  const std::string text = mcdc::to_utf8(input);
  mcdc::Report report;
  try {
    mcdc::advice::add_expression(text, "fuzz", 1, report);
  } catch (const mcdc::advice::SyntaxError& error) {
    require(error.offset() <= text.size());
    return;
  }
  for (const mcdc::Decision& decision : report.decisions) {
    require(well_formed(decision.instances.front().typed.front(), decision.diagram.size()));
    if (decision.diagram.size() > 10) continue;
    // With no effort the solver stays out, and the fuzzer's time goes to our own code.
    const mcdc::advice::Options options{mcdc::kCriteria.at(input.size() % mcdc::kCriteria.size()),
                                        0};
    const mcdc::advice::Advice advice = mcdc::advice::advise(decision, options);
    for (const mcdc::advice::Suggestion& added : advice.suggested) {
      require(mcdc::evaluate(decision.diagram, added.values) == added.result);
    }
    mcdc::explain::explain(decision, advice, options.criterion);
  }
}
