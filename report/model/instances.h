// --instances: template instances shown apart.
#pragma once

#include "model/model.h"

namespace mcdc {

// Makes each instance of each decision a decision of its own, named after that instance.
void split_instances(Report& report);

}  // namespace mcdc
