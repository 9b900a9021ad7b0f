// The standard library's decisions are not the user's; those in the user's callbacks are.
#include <algorithm>
#include <cassert>
#include <optional>
#include <string_view>
volatile int hit;

void use(std::optional<int> limit, std::string_view name) {
  int numbers[] = {3, 1};
  hit = std::max(numbers[0], numbers[1]) + limit.value_or(0); // want none
  hit = std::count_if(numbers, numbers + 2, [](int n) { return n > 2; }); // want [n > 2]: T F
  if (limit && *limit > 1) hit = 1; // want [limit] [*limit > 1]: TF
  if (name.empty() || name != "door") hit = 2; // want [name.empty()] [name != "door"]: FF
  assert(limit); // want [limit]: T
  assert(name.empty() || *limit == 1); // want [name.empty()] [*limit == 1]: FT
}
int main() { use(1, "door"); }
