#include "model/instances.h"

#include <utility>

namespace mcdc {

void split_instances(Report& report) {
  for (Decision& merged : std::exchange(report.decisions, {})) {
    merged.vectors.clear();
    for (Instance& instance : std::exchange(merged.instances, {})) {
      Decision& decision = report.decisions.emplace_back(merged);
      if (!instance.name.empty()) {
        decision.template_name = std::exchange(decision.function, instance.name);
      }
      decision.vectors = instance.vectors;
      decision.gcov = instance.gcov;
      decision.gcov_regroups = instance.gcov_regroups;
      decision.instances.push_back(std::move(instance));
    }
  }
}

}  // namespace mcdc
