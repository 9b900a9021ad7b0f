#include "heater.h"

enum { FROST_CELSIUS = 5, LIMIT_CELSIUS = 85, WATCHDOG_TICKS = 3 };

static volatile bool watchdog_armed;
static volatile unsigned ticks_since_fed;

bool heater_may_run(const struct heater_inputs* inputs) {
  if (!inputs->water_present || inputs->celsius >= LIMIT_CELSIUS) return false;
  return inputs->demand || (inputs->frost_guard && inputs->celsius < FROST_CELSIUS);
}

void heater_tick(void) {
  if (watchdog_armed && ticks_since_fed < WATCHDOG_TICKS) ++ticks_since_fed;
}

void heater_feed_watchdog(void) {
  ticks_since_fed = 0;
  watchdog_armed = true;
}

bool heater_watchdog_expired(void) { return ticks_since_fed == WATCHDOG_TICKS; }
