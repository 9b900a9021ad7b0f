/* The same tests run on the board and on the host. They leave one MC/DC gap to explain. */
#include "board.h"
#include "heater.h"

static bool may_run(struct heater_inputs inputs) { return heater_may_run(&inputs); }

static bool heats_on_demand(void) {
  return may_run((struct heater_inputs){.celsius = 40, .water_present = true, .demand = true}) &&
         !may_run((struct heater_inputs){.celsius = 40, .water_present = true});
}

static bool stops_when_unsafe(void) {
  return !may_run((struct heater_inputs){.celsius = 40, .demand = true}) &&
         !may_run((struct heater_inputs){.celsius = 85, .water_present = true, .demand = true});
}

static bool guards_against_frost(void) {
  return may_run((struct heater_inputs){.celsius = 4, .water_present = true, .frost_guard = true});
}

static bool watchdog_expires(void) {
  board_run_ticks(1);
  heater_feed_watchdog();
  board_run_ticks(2);
  const bool expired_early = heater_watchdog_expired();
  board_run_ticks(2);
  return !expired_early && heater_watchdog_expired();
}

static int run(const char* name, bool (*test)(void)) {
  const bool passed = test();
  board_print(passed ? "pass " : "FAIL ");
  board_print(name);
  board_print("\n");
  board_end_test(name);
  return passed ? 0 : 1;
}

int main(void) {
  int failures = run("heats_on_demand", heats_on_demand);
  failures += run("stops_when_unsafe", stops_when_unsafe);
  failures += run("guards_against_frost", guards_against_frost);
  failures += run("watchdog_expires", watchdog_expires);
  return failures;
}
