/* A water heater's safety logic: the code under test. */
#ifndef HEATER_H
#define HEATER_H

#include <stdbool.h>

struct heater_inputs {
  int celsius;
  bool water_present;
  bool demand;
  bool frost_guard;
};

bool heater_may_run(const struct heater_inputs* inputs);

/* Called every millisecond, from the timer's interrupt. */
void heater_tick(void);
void heater_feed_watchdog(void);
bool heater_watchdog_expired(void);

#endif
